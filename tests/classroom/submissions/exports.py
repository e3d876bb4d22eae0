"""Rosters as the platforms write them. The titles and the cells are model-written."""

import csv
import io

from kkgames.classroom.submissions.roster import read_roster

STUDENTS = [
    ("501", "Ján Kráľ", "120045"),
    ("502", "Žofia Kováčová", "120046"),
    ("503", "Bo Li", "120047"),
    ("504", "Ugo Neri", "120048"),
]
COLUMNS = "key name username id email status team marker grade most can_change sent graded comment"
TITLES = {
    "en": "Identifier|Full name|Username|ID number|Email address|Status|Group|Marker|Grade|"
    "Maximum grade|Grade can be changed|Last modified (submission)|Last modified (grade)|Comments",
    "it": "Identificativo|Nome completo|Username|Codice identificativo|Indirizzo email|Stato|"
    "Gruppo|Valutatore|Valutazione|Valutazione massima|Modificabile|Consegna|Modifica|Commenti",
    "sk": "Identifikátor|Celé meno|Používateľské meno|ID číslo|Emailová adresa|Stav|Skupina|"
    "Hodnotiteľ|Známka|Maximálna známka|Možno zmeniť|Odovzdané|Hodnotené|Komentáre",
    "de": "ID|Vollständiger Name|Anmeldename|ID-Nummer|E-Mail-Adresse|Status|Gruppe|Bewerter/in|"
    "Bewertung|Bestwertung|Änderbar|Zuletzt geändert (Abgabe)|Zuletzt bewertet|Feedback",
    "fr": "Identifiant|Nom complet|Nom d'utilisateur|Numéro d'identification|Adresse de courriel|"
    "Statut|Groupe|Évaluateur|Note|Note maximale|Modifiable|Travail remis|Modification|Feedback",
}
WORDS = {
    "en": ("Participant ", "Submitted for grading", "No submission"),
    "it": ("Partecipante", "Consegnato per la valutazione", "Nessuna consegna"),
    "sk": ("Účastník ", "Odovzdané", "Neodovzdané"),
    "de": ("Teilnehmer/in", "Zur Bewertung abgegeben", "Keine Abgabe"),
    "fr": ("Participant", "Remis pour évaluation", "Pas de travail remis"),
}


def worksheet(
    language="en",
    without="username team marker",
    *,
    teams=("Team 1", "Team 1", "Team 2", "Team 2"),
    most="10,00",
    grades=("", "", "", ""),
    **dialect,
):
    """Moodle's, with its columns in the order of gradingtable.php."""
    word, sent, not_sent = WORDS[language]
    rows = [TITLES[language].split("|")]
    for (key, name, number), team, grade in zip(STUDENTS, teams, grades, strict=True):
        status = not_sent if key == "504" else sent
        who = [word + key, name, f"user{'abcd'[int(key) - 501]}", number, f"m{key}@example.edu"]
        rest = ["Yes", "Monday, 2 March 2026, 10:00", "-", '- short, but\n"fine"; =1']
        rows.append([*who, status, team, "Eva Malá", grade, most, *rest])
    kept = [n for n, column in enumerate(COLUMNS.split()) if column not in without.split()]
    text = io.StringIO()
    csv.writer(text, **dialect).writerows([row[n] for n in kept] for row in rows)
    return text.getvalue()


def roster_of(folder, text, saved_in="utf-8", **options):
    (folder / "roster.csv").write_bytes(text.encode(saved_in))
    return read_roster(folder / "roster.csv", **options)


def students_in(roster):
    return [(entry.key, entry.name, *entry.ids.values()) for entry in roster.entries]

"""How a report looks: its HTML, its pictures and its widget."""

"""The editor's row for saving and loading. It asks before it replaces a file."""

from collections.abc import Callable
from pathlib import Path

from kkgames.boards.board import Board, notes_of
from kkgames.boards.errors import BoardError
from kkgames.boards.loading import load
from kkgames.support.files import write_file
from kkgames.widgets.base import controls
from kkgames.widgets.base.view import Tone, View


def _holds(path: Path, data: bytes) -> bool:
    return path.is_file() and path.stat().st_size == len(data) and path.read_bytes() == data


class SaveLoad:
    def __init__(
        self,
        host: View,
        name: str,
        board: Callable[[], Board],
        adopt: Callable[[Board], object],
        notify: Callable[[str, Tone], object],
    ) -> None:
        self._board, self._adopt, self._notify = board, adopt, notify
        self._in_the_way: Path | None = None
        self._name = host.watch(controls.text_field("File", name), lambda _: self.forget())
        self._save = host.button("Save", self._try_to_save, icon="save")
        self._question = controls.row(
            host.button("Replace it", self._replace), host.button("Keep it", self._keep)
        )
        opener = host.button("Load", self._load, icon="folder-open")
        self.box = controls.column(controls.row(self._name, self._save, opener), self._question)

    def forget(self) -> None:
        """Withdraw the question: its answer was about another drawing or another file."""
        self._in_the_way = None

    def _path(self) -> Path:
        if not self._name.value.strip():
            raise ValueError("type a name for the file first")
        return Path(self._name.value.strip()).expanduser()

    def _try_to_save(self, agreed: Path | None = None) -> None:
        self.forget()
        try:
            path, board = self._path(), self._board()
            if path.is_dir():
                raise ValueError(f"{path} is a folder")
            data = notes_of(board).around(str(board)).encode()
            if not _holds(path, data):
                write_file(path, data, overwrite=path == agreed)
        except FileExistsError:
            self._in_the_way = path
            self._notify(f"{path} exists already. Replace it with this board?", "warn")
        except BoardError as error:
            self._notify(f"Not saved, since the board is not valid yet: {error.reason}.", "bad")
        except (OSError, ValueError) as error:
            self._notify(f"Not saved: {getattr(error, 'strerror', None) or error}.", "bad")
        else:
            self._notify(f"Saved. kk.load({path.as_posix()!r}) reads it back.", "good")

    def _replace(self) -> None:
        self._try_to_save(self._in_the_way)
        self._save.focus()

    def _keep(self) -> None:
        self.forget()
        self._notify("Not saved. Choose another name for the file.", "plain")
        self._name.focus()

    def _load(self) -> None:
        self.forget()
        try:
            self._adopt(load(self._path()))
        except (OSError, ValueError) as error:
            self._notify(f"Not loaded: {error}", "bad")

    def render(self) -> None:
        controls.show(self._question, self._in_the_way is not None)

"""The dialog that lists every command's keys, and changes them."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QDialog,
    QDialogButtonBox,
    QHBoxLayout,
    QHeaderView,
    QLineEdit,
    QPushButton,
    QToolButton,
    QTreeWidget,
    QTreeWidgetItem,
    QVBoxLayout,
    QWidget,
)

from play.keys.bindings import MAX_KEYS, Binding, Keys, clean_keys
from play.keys.keymap import keymap
from play.keys.layouts import with_latin_letter
from play.keys.shortcuts import NO_KEY, native_name, refresh_shortcuts, with_keys
from play.ui.icons import icon
from play.ui.key_field import KeyField
from play.ui.widgets import ElidedLabel, confirm, dialog_buttons, label, scaled_font

# Canvases and dialogs need these themselves, with or without Shift.
_FIXED_KEYS = {"Left", "Right", "Up", "Down", "Return", "Enter", "Space", "Tab", "Backtab", "Esc"}
_MENU_KEYS = {f"Alt+{letter}" for letter in "FEVTLH"}  # they open the editor's menus
_ADVICE = "Click a field and press any key but an arrow, {Enter}, Space, Tab or Esc."
_FIELD_NAMES = ("First key", "Second key", "Third key")


class KeysDialog(QDialog):
    """A change takes effect at once, in every window."""

    def __init__(self, parent: QWidget | None, show: str = "") -> None:
        """`show` names a section to scroll to, such as a game's."""
        super().__init__(parent)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle("Keys")
        self.search = QLineEdit(placeholderText="Find a command or a key", clearButtonEnabled=True)
        self.search.setAccessibleName("Find a command or a key")
        self.search.textChanged.connect(self._filter)
        self.tree = QTreeWidget()
        self.tree.setAccessibleName("Commands and their keys")
        self.tree.setHeaderLabels(["Command", "Keys"])
        self.tree.header().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        self.rows: dict[str, QTreeWidgetItem] = {}  # by the command's name
        self._sections: dict[str, QTreeWidgetItem] = {}  # by title
        self._add_rows()
        self.heading, self.note = ElidedLabel(bold=True), label(faint=True, wrap=True)
        self.fields = [self._make_field(number) for number in range(MAX_KEYS)]
        self.remove_buttons = [self._make_remove_button(number) for number in range(MAX_KEYS)]
        self.reset_button = QPushButton("Reset", autoDefault=False)
        self.reset_button.setToolTip("Give this command its usual keys")
        self.reset_button.clicked.connect(self._reset)
        buttons = dialog_buttons(self, "Close", reject="")
        self._reset_all_button = QPushButton("Reset All", autoDefault=False)
        self._reset_all_button.clicked.connect(self._reset_all)
        buttons.addButton(self._reset_all_button, QDialogButtonBox.ButtonRole.ResetRole)

        layout, row = QVBoxLayout(self), QHBoxLayout()
        for widget in (self.search, self.tree, self.heading):
            layout.addWidget(widget)
        layout.addLayout(row)
        row.setSpacing(0)
        for field, remove_button in zip(self.fields, self.remove_buttons, strict=True):
            row.addWidget(field, 1)
            row.addWidget(remove_button)
            row.addSpacing(10)
        row.addWidget(self.reset_button)
        layout.addWidget(self.note)
        layout.addWidget(buttons)
        self.resize(680, 560)
        self.tree.currentItemChanged.connect(self._show_command)
        self.tree.itemDoubleClicked.connect(lambda: self.fields[0].setFocus())
        first = min(keymap().bindings.values(), key=lambda b: not b.name.startswith(f"{show}."))
        self.tree.setCurrentItem(self.rows[first.name])
        self.tree.scrollToItem(self._sections[first.section], QTreeWidget.ScrollHint.PositionAtTop)
        self._show_keys()
        self.search.setFocus()

    @property
    def _binding(self) -> Binding | None:
        item = self.tree.currentItem()
        if not item or item.isHidden():
            return None
        return keymap().bindings.get(item.data(0, Qt.ItemDataRole.UserRole))

    def _add_rows(self) -> None:
        sections = self._sections
        for binding in keymap().bindings.values():
            if binding.section not in sections:
                section = sections[binding.section] = QTreeWidgetItem(self.tree, [binding.section])
                section.setFont(0, scaled_font(self.font(), bold=True))
                section.setExpanded(True)
            item = QTreeWidgetItem(sections[binding.section], [binding.title])
            item.setData(0, Qt.ItemDataRole.UserRole, binding.name)
            self.rows[binding.name] = item

    def _make_field(self, number: int) -> KeyField:
        field = KeyField(_FIELD_NAMES[number])
        field.key_pressed.connect(partial(self._take_key, number))
        return field

    def _make_remove_button(self, number: int) -> QToolButton:
        button = QToolButton(autoRaise=True)
        button.setIcon(icon("close"))
        button.setToolTip(f"Remove the {_FIELD_NAMES[number].lower()}")
        button.setAccessibleName(button.toolTip())
        button.clicked.connect(lambda: self._replace_key(number, ""))
        return button

    def _filter(self, query: str) -> None:
        """Show the commands whose words hold the query's, or that have it as a key."""
        wanted, current = query.casefold().strip(), keymap()

        def is_found(binding: Binding) -> bool:
            keys = [native_name(key).casefold() for key in current.keys_of(binding.name)]
            words = f"{binding.section} {binding.title}".casefold()
            return wanted in keys or (len(wanted) != 1 and all(w in words for w in wanted.split()))

        found = [binding for binding in current.bindings.values() if is_found(binding)]
        shown = [self.rows[binding.name] for binding in found]
        for item in self.rows.values():
            item.setHidden(item not in shown)
        for title, section in self._sections.items():
            section.setHidden(all(binding.section != title for binding in found))
        if shown and self.tree.currentItem() not in shown:
            self.tree.setCurrentItem(shown[0])
        self._show_command()

    def _show_keys(self) -> None:
        current = keymap()
        for name, item in self.rows.items():
            item.setText(1, "   or   ".join(map(native_name, current.keys_of(name))) or NO_KEY)
            item.setFont(1, scaled_font(self.font(), bold=current.is_changed(name)))
        self._reset_all_button.setEnabled(any(map(current.is_changed, self.rows)))
        self._show_command()

    def _show_command(self) -> None:
        binding = self._binding
        self.heading.setText(f"{binding.section}: {binding.title}" if binding else "")
        self.reset_button.setEnabled(binding is not None and keymap().is_changed(binding.name))
        self.note.setText(with_keys(_ADVICE))
        keys = [*(keymap().keys_of(binding.name) if binding else ()), *[""] * MAX_KEYS]
        for field, remove_button, key in zip(self.fields, self.remove_buttons, keys, strict=False):
            field.show_key(key)
            field.setEnabled(binding is not None)
            remove_button.setEnabled(bool(key))

    def _take_key(self, number: int, key: str) -> None:
        self.tree.setFocus()  # or the field would take the next key as well
        if with_latin_letter(key) in _MENU_KEYS and not keymap().is_mac:
            self.note.setText(f"{native_name(key)} opens a menu, and cannot be given to a command.")
        elif key.removeprefix("Shift+") not in _FIXED_KEYS:
            self._replace_key(number, key)
        elif key != "Esc":  # which only leaves the field
            self.note.setText(f"{native_name(key)} is fixed, and cannot be given to a command.")

    def _replace_key(self, number: int, key: str) -> None:
        if binding := self._binding:
            keys = list(keymap().keys_of(binding.name))
            keys[number : number + 1] = [key]
            self._change(binding, clean_keys(keys))

    def _change(self, binding: Binding, keys: Keys) -> None:
        current = keymap()
        taken = [
            f"{native_name(key)} is the key for “{holder.title}” ({holder.section})."
            for key in keys
            for holder in current.holders(binding.name, [key])
        ]
        question = "\n".join([*taken, "", f"Use it for “{binding.title}” instead?"])
        if not taken or confirm(self, question, "Use It Here"):
            current.set_keys(binding.name, keys)
            refresh_shortcuts()
        self._show_keys()

    def _reset(self) -> None:
        if binding := self._binding:
            self._change(binding, binding.default_keys)

    def _reset_all(self) -> None:
        if confirm(self, "Give every command its usual keys again?", "Reset All"):
            keymap().reset_all()
            refresh_shortcuts()
            self._show_keys()

"""The player's rule files: choosing one, adding one, and what is wrong with any."""

from functools import partial

from chagok.core.problem import Problem, plain
from chagok.match.games import game_of
from chagok.match.rule_files import MOST_FILES, RuleFile
from chagok.modes.catalogue import modes_for
from chagok.modes.own import OwnMode
from chagok.ui import routes
from chagok.ui.app import App
from chagok.ui.files import choose_file
from chagok.ui.menus.deleting import ask_to_delete
from chagok.ui.menus.menu import Entry, MenuScreen, nearest
from chagok.ui.rule_choices import read_rule_files
from chagok.ui.scene.page import Hint, Part, Text, Tone
from chagok.ui.screens.start.game_choice import GameChoice
from chagok.ui.screens.start.new_game import NewGameScreen
from chagok.ui.screens.start.options import GameOptionsScreen

NAME_SHOWN = 32  # characters


class RuleFilesScreen(MenuScreen):
    def __init__(self, app: App, route: routes.RuleFiles) -> None:
        super().__init__(app)
        self._folder = ""
        self._just_added = ""
        app.ask(lambda store: store.rules_folder(), partial(setattr, self, "_folder"))
        if route.name:
            app.ask(
                lambda store: store.keep_rule_file(route.name, route.data),
                partial(setattr, self, "_just_added"),
            )

    def show(self) -> None:
        read_rule_files(self.app, self._point_at_the_new_file)

    def _point_at_the_new_file(self) -> None:
        names, added, self._just_added = [file.name for file in self._files], self._just_added, ""
        if added in names:
            self.cursor.at = names.index(added)
        elif added:
            problem = Problem("only the first {most} rule files are listed", most=MOST_FILES)
            self.app.complain(problem.at(added))

    @property
    def _files(self) -> list[RuleFile]:
        return list(self.app.rule_files.values())

    @property
    def _selected(self) -> RuleFile | None:
        files = self._files
        return files[self.cursor.at] if self.cursor.at < len(files) else None

    def title(self) -> str:
        return self.app.say("Your own rules")

    def heading(self) -> tuple[Part, ...]:
        app, say, file = self.app, self.app.say, self._selected
        if file and file.fault:
            return (Text(f"{plain(file.name)}: {app.explain(file.fault)}", Tone.BAD, lines=4),)
        if app.host.browser:
            where = say("Open a rule file (.toml), or drop it on this page. It is kept here.")
        elif app.host.files:
            where = say(
                "Rule files (.toml) in this folder are listed here: {path}",
                path=plain(self._folder),
            )
        else:
            where = say("Rule files need Chagok on your own computer, or in a browser.")
        return (Text(where, Tone.DIM, lines=4),)

    def entries(self) -> list[Entry]:
        app, say = self.app, self.app.say
        entries = [self._entry(file) for file in self._files]
        if app.host.browser or app.host.read_file:
            about = say("Type the path of a rule file (.toml), or drag it here.")
            entries.append(Entry(say("Open a file..."), partial(choose_file, app, about)))
        return [*entries, Entry(say("Back"), app.pop)]

    def _entry(self, file: RuleFile) -> Entry:
        say, label = self.app.say, file.stem[:NAME_SHOWN]
        delete = (self.hint(say("delete"), "delete"),)
        if not file.rules:  # picking it reads it again, for somebody who is mending it
            return Entry(label, self.show, say("error"), buttons=delete)
        game = say(game_of(file.rules).title)
        return Entry(label, partial(self._choose, file), game, buttons=delete)

    def hints(self, entry: Entry) -> tuple[Hint, ...]:
        return *super().hints(entry), *entry.buttons

    def act(self, action: str) -> None:
        app, file = self.app, self._selected
        if action == "delete" and file:
            question, about = app.say("Delete this rule file?"), [plain(file.name)]
            ask_to_delete(
                app, question, about, "", lambda store: store.delete_rule_file(file.name), self.show
            )
        else:
            self.cursor.at = nearest(self.cursor.at, len(self.entries()))
            super().act(action)

    def _choose(self, file: RuleFile) -> None:
        """Go on to the modes of its game, from which a game can be started."""
        assert file.rules
        app, choice = self.app, GameChoice(self.app, file.rules.game)
        choice.choose_rule_set(file.key)
        if own_mode := modes_for(file.rules).get(OwnMode.name):
            choice.choose_mode(own_mode)
        on_the_way_here = RuleFilesScreen, GameOptionsScreen, NewGameScreen
        while len(app.screens) > 1 and isinstance(app.screens[-2], on_the_way_here):
            app.pop()
        app.replace(routes.NewGame(file.rules.game))

"""One exercise of a lesson. The next takes its place."""

from typing import cast

from chagok.chains.game import ChainsGame
from chagok.core.problem import N_, Problem
from chagok.learn.forms import setting_off
from chagok.learn.lesson import KEY_NAME
from chagok.learn.lesson_file import WATCHED_SEED, read_course
from chagok.learn.saved import LESSONS
from chagok.learn.task import Assist, Task, is_solved
from chagok.ui import routes
from chagok.ui.app import App
from chagok.ui.menus.menu import Entry
from chagok.ui.scene.page import Fact, Text, Tone
from chagok.ui.screens.learn.outcome import OutcomeMenu
from chagok.ui.screens.learn.task import TaskScreen
from chagok.ui.views.coach import cap_of

_STAGES = {
    Assist.WATCH: N_("Watch"),
    Assist.OUTLINES: N_("Follow the outline"),
    Assist.ALONE: N_("On your own"),
}


class LessonScreen(TaskScreen):
    def __init__(self, app: App, route: routes.Lesson) -> None:
        self._route, self._lesson = route, route.lesson
        self._exercise = exercise = route.lesson.exercises[route.exercise]
        self._firing = False  # the form has been built, and is now to be set off
        self._unsaved = False
        seed = WATCHED_SEED if exercise.assist is Assist.WATCH else app.random()
        super().__init__(app, exercise.task(seed), exercise.assist, exercise.finesse)

    @property
    def _is_last(self) -> bool:
        return self._route.exercise + 1 == len(self._lesson.exercises)

    def caption(self) -> str:
        return self.app.say(_STAGES[Assist.WATCH if self.watching else self.assist])

    def facts(self) -> tuple[Fact, ...]:
        place = f"{self._route.exercise + 1}/{len(self._lesson.exercises)}"
        return (Fact(self.app.say("Step"), place, Tone.DIM),)

    def remarks(self) -> tuple[Text, ...]:
        # A form's pairs never run out, so nothing else would say that it has gone wrong.
        if self._exercise.is_form and not (self._firing or self.task.guide.allows(self.match)):
            return (Text(self.app.say("That spoils the form. Undo it."), Tone.BAD),)
        # The touch buttons leave no room for the caption under the well.
        return (Text(self.caption(), Tone.DIM),) if self.app.by_touch else ()

    def words(self) -> str:
        """With the keys or buttons that the player is really using."""
        app = self.app
        if self._firing:
            return app.say("It is built. Now set it off: make the first group four.")
        text = self._exercise.words.render(app.translate)
        return KEY_NAME.sub(lambda name: f"[{cap_of(app, name[1])}]", text)

    def on_solved(self) -> None:
        if not self._firing:
            self._save()

    def _save(self) -> None:
        name, done, of = self._lesson.name, self._route.exercise + 1, len(self._lesson.exercises)
        if name:  # somebody's own lesson file has none
            self.app.ask(
                lambda store: store.change_learning(LESSONS, lambda now: now.after(name, done, of)),
                failed=self._not_saved,
            )

    def _not_saved(self, problem: Problem) -> None:
        self._unsaved = True
        self.app.complain(problem)

    def onward(self) -> list[Entry]:
        say = self.app.say
        if self._exercise.is_form and not self._firing and is_solved(self.match):
            task = setting_off(cast(ChainsGame, self.match.game))
            if task:
                return [Entry(say("Set it off"), lambda: self._fire(task))]
        if not self._is_last:
            return [Entry(say("Your turn") if self.watching else say("Next"), self._next)]
        if self._route.later:
            return [Entry(say("Next lesson"), self._next), Entry(say("Done"), self.app.pop)]
        return [Entry(say("Done"), self._next)]

    def solved_menu(self) -> OutcomeMenu:
        if not self._is_last:
            return super().solved_menu()
        menu = OutcomeMenu(self.app, N_("LESSON DONE!"), self.onward)
        menu.notes.append(Text(self._lesson.title.render(self.app.translate), Tone.GOOD))
        if self._unsaved:
            menu.notes.append(Text(self.app.say("Not saved."), Tone.BAD))
        return menu

    def ways_out(self) -> list[Entry]:
        """The last exercise cannot be skipped, since it is what finishes the lesson."""
        skip = [] if self._is_last else [Entry(self.app.say("Skip this step"), self._next)]
        return [*super().ways_out(), *skip]

    def _fire(self, task: Task) -> None:
        self.task, self._firing = task, True
        self.restart()

    def _next(self) -> None:
        route = self._route
        if self.assist is Assist.WATCH:
            self._save()
        if not self._is_last:
            self.app.replace(route._replace(exercise=route.exercise + 1))
        elif route.later:
            self.app.replace(routes.Lesson(route.later[0], later=route.later[1:]))
        else:
            self.app.pop()


def first_lesson_screen(app: App, game: str) -> LessonScreen:
    first, *later = read_course(app.host.course(game))
    return LessonScreen(app, routes.Lesson(first, later=tuple(later)))

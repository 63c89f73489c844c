"""The way from a kind of mistake to its lesson."""

from chagok.review.reasons import Kind, lesson_for
from chagok.ui import routes
from chagok.ui.app import App
from chagok.ui.menus.menu import Entry, link


def lesson_entry(app: App, game: str, kind: Kind) -> Entry:
    """Reading the course takes a moment, so a screen keeps this."""
    lesson = lesson_for(kind, app.host.course(game))
    label = app.say("Lesson: {title}", title=lesson.title.render(app.translate))
    about = app.say("Commonest mistake: {kind}.", kind=app.say(kind.title))
    return link(app, label, routes.Lesson(lesson), about, "book")

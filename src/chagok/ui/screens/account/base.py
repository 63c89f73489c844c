"""What the account screens have in common."""

from chagok.core.problem import sentence
from chagok.ui.account import Account
from chagok.ui.app import App
from chagok.ui.menus.menu import MenuScreen
from chagok.ui.scene.page import Text, Tone
from chagok.ui.views.account import NOT_ENCRYPTED


class AccountScreen(MenuScreen):
    """It keeps the account's request going, and can say how that stands."""

    def __init__(self, app: App, account: Account) -> None:
        super().__init__(app)
        self.account = account

    def advance(self) -> None:
        self.account.advance()

    def deadline(self) -> float | None:
        return self.account.deadline()

    def status(self, usual: str) -> Text:
        """The usual text, unless a request is on its way or has failed."""
        app, account = self.app, self.account
        if account.problem:
            return Text(sentence(app.explain(account.problem)), Tone.BAD)
        if account.asking and account.asking.action != "wait":
            return Text(app.say("Asking the server..."), Tone.DIM)
        return Text(usual, Tone.DIM)

    def warning(self) -> tuple[Text, ...]:
        """A line that says so, if the link is not encrypted."""
        if self.account.is_encrypted:
            return ()
        return (Text(self.app.say(NOT_ENCRYPTED), Tone.ACCENT),)

"""Which screen each route leads to. This is the only module that knows them all."""

from chagok.ui import routes
from chagok.ui.app import App, Route, Screen
from chagok.ui.host import Host
from chagok.ui.stored.settings import Settings


def new_app(settings: Settings, host: Host, now: float = 0.0) -> App:
    """An app with no screen open yet."""
    return App(settings, host, screen_for, now)


def screen_for(app: App, route: Route) -> Screen:
    """A screen's module is imported when it is first wanted, which keeps the launch quick."""
    match route:
        case routes.Home():
            from chagok.ui.screens.home import HomeScreen

            return HomeScreen(app)
        case routes.Help():
            from chagok.ui.screens.help import HelpScreen

            return HelpScreen(app)
        case routes.Doctor(findings):
            from chagok.ui.screens.doctor import DoctorScreen

            return DoctorScreen(app, findings)
        case routes.Typing():
            from chagok.ui.screens.typing import TypingScreen

            return TypingScreen(app, route)
        case routes.NewGame(game):
            from chagok.ui.screens.start.new_game import NewGameScreen

            return NewGameScreen(app, game)
        case routes.GameOptions(game):
            from chagok.ui.screens.start.options import GameOptionsScreen

            return GameOptionsScreen(app, game)
        case routes.RuleFiles():
            from chagok.ui.screens.start.rule_files import RuleFilesScreen

            return RuleFilesScreen(app, route)
        case routes.Daily():
            from chagok.ui.screens.start.daily import DailyScreen

            return DailyScreen(app)
        case routes.Puzzles(game):
            from chagok.ui.screens.puzzles.home import PuzzlesScreen

            return PuzzlesScreen(app, game)
        case routes.PuzzleList():
            from chagok.ui.screens.puzzles.listing import PuzzleListScreen

            return PuzzleListScreen(app, route)
        case routes.PlayPuzzle():
            from chagok.ui.screens.puzzles.play import PuzzleScreen

            return PuzzleScreen(app, route)
        case routes.PlayLinkedPuzzle(puzzle):
            from chagok.ui.screens.puzzles.linked import LinkedPuzzleScreen

            return LinkedPuzzleScreen(app, puzzle)
        case routes.Learn(game):
            from chagok.ui.screens.learn.map import LearnScreen

            return LearnScreen(app, game)
        case routes.Lesson():
            from chagok.ui.screens.learn.lesson import LessonScreen

            return LessonScreen(app, route)
        case routes.FirstLesson(game):
            from chagok.ui.screens.learn.lesson import first_lesson_screen

            return first_lesson_screen(app, game)
        case routes.Drills(game):
            from chagok.ui.screens.learn.drills import DrillsScreen

            return DrillsScreen(app, game)
        case routes.DrillFigures():
            from chagok.ui.screens.learn.drill_figures import DrillFiguresScreen

            return DrillFiguresScreen(app)
        case routes.Openers():
            from chagok.ui.screens.learn.openers import OpenersScreen

            return OpenersScreen(app)
        case routes.Bots():
            from chagok.ui.screens.start.bots import BotsScreen

            return BotsScreen(app)
        case routes.Versus():
            from chagok.ui.screens.start.versus import VersusScreen

            return VersusScreen(app)
        case routes.Play() if route.setup.mode.can_undo:
            from chagok.ui.screens.play.practice import PracticeScreen

            return PracticeScreen(app, route)
        case routes.Play():
            from chagok.ui.screens.play.play import PlayScreen

            return PlayScreen(app, route)
        case routes.Results():
            from chagok.ui.screens.play.results import results_screen

            return results_screen(app, route)
        case routes.Editor():
            from chagok.ui.screens.play.editor import EditorScreen

            return EditorScreen(app, route)
        case routes.Simulator():
            from chagok.ui.screens.play.simulator import SimulatorScreen

            return SimulatorScreen(app, route)
        case routes.Export(rules, position):
            from chagok.ui.screens.play.export import ExportScreen

            return ExportScreen(app, rules, position)
        case routes.Unfinished(games):
            from chagok.ui.screens.history.unfinished import UnfinishedScreen

            return UnfinishedScreen(app, games)
        case routes.Replays():
            from chagok.ui.screens.history.replays import ReplaysScreen

            return ReplaysScreen(app)
        case routes.Watch():
            from chagok.ui.screens.history.watch import watch_screen

            return watch_screen(app, route)
        case routes.Review():
            from chagok.ui.screens.review.overview import ReviewScreen

            return ReviewScreen(app, route)
        case routes.Mistakes(game):
            from chagok.ui.screens.review.mistakes import MistakesScreen

            return MistakesScreen(app, game)
        case routes.PlayMistake():
            from chagok.ui.screens.review.puzzle import MistakeScreen

            return MistakeScreen(app, route)
        case routes.ImportReplay(name, data):
            from chagok.ui.screens.history.importing import ImportReplayScreen

            return ImportReplayScreen(app, name, data)
        case routes.Scores():
            from chagok.ui.screens.history.scores import ScoresScreen

            return ScoresScreen(app)
        case routes.Profile():
            from chagok.ui.screens.history.profile import ProfileScreen

            return ProfileScreen(app)
        case routes.Settings(game):
            from chagok.ui.screens.settings.main import SettingsScreen

            return SettingsScreen(app, game)
        case routes.TryHandling(game):
            from chagok.ui.screens.settings.try_handling import TryHandlingScreen

            return TryHandlingScreen(app, game)
        case routes.ImportConfig(text):
            from chagok.ui.screens.settings.importing import ImportScreen

            return ImportScreen(app, text)
        case routes.PlaySettings():
            from chagok.ui.screens.settings.play import PlaySettingsScreen

            return PlaySettingsScreen(app)
        case routes.WindowSettings():
            from chagok.ui.screens.settings.window import WindowSettingsScreen

            return WindowSettingsScreen(app)
        case routes.Keys(table):
            from chagok.ui.screens.settings.keys import KeysScreen

            return KeysScreen(app, table)
        case routes.Servers():
            from chagok.ui.screens.online.servers import servers_screen

            return servers_screen(app)
    return _online_screen_for(app, route)


def _online_screen_for(app: App, route: Route) -> Screen:
    from chagok.ui import online_routes

    match route:
        case online_routes.Hosting(server):
            from chagok.ui.screens.online.hosting import HostingScreen

            return HostingScreen(app, server)
        case online_routes.Lobby(address, hello, own):
            from chagok.ui.screens.online.lobby import LobbyScreen

            return LobbyScreen(app, address, hello, own)
        case online_routes.Room(address, hello, look_again, own_rules):
            from chagok.ui.screens.online.room import RoomScreen

            return RoomScreen(app, address, hello, look_again, own_rules)
        case online_routes.Ranked(address, hello, looking):
            from chagok.ui.screens.online.ranked import RankedScreen

            return RankedScreen(app, address, hello, looking)
        case online_routes.Events(address, hello):
            from chagok.ui.screens.online.events import EventsScreen

            return EventsScreen(app, address, hello)
        case online_routes.Leaderboards(address, hello):
            from chagok.ui.screens.online.leaderboards import LeaderboardsScreen

            return LeaderboardsScreen(app, address, hello)
        case online_routes.NewEvent(client):
            from chagok.ui.screens.online.events import NewEventScreen

            return NewEventScreen(app, client)
        case online_routes.Event(address, hello, looking):
            from chagok.ui.screens.online.event import EventScreen

            return EventScreen(app, address, hello, looking)
        case online_routes.AddBot(client):
            from chagok.ui.screens.online.seats import AddBotScreen

            return AddBotScreen(app, client)
        case online_routes.RoomSettings(client):
            from chagok.ui.screens.online.room_settings import RoomSettingsScreen

            return RoomSettingsScreen(app, client)
        case online_routes.Members(client):
            from chagok.ui.screens.online.members import MembersScreen

            return MembersScreen(app, client)
        case online_routes.OneMember(client, member):
            from chagok.ui.screens.online.members import MemberScreen

            return MemberScreen(app, client, member)
        case online_routes.Chat(client):
            from chagok.ui.screens.online.chat import ChatScreen

            return ChatScreen(app, client)
        case online_routes.OnlinePlay(client, live):
            from chagok.ui.screens.online.play import OnlinePlayScreen

            return OnlinePlayScreen(app, client, live)
        case online_routes.OnlineResults(client, live):
            from chagok.ui.screens.online.results import OnlineResultsScreen

            return OnlineResultsScreen(app, client, live)
        case online_routes.Disconnected(fault, way_back):
            from chagok.ui.screens.online.connected import DisconnectedScreen

            return DisconnectedScreen(app, fault, way_back)
    return _account_screen_for(app, route)


def _account_screen_for(app: App, route: Route) -> Screen:
    from chagok.ui import account_routes

    match route:
        case account_routes.Overview(account):
            from chagok.ui.screens.account.overview import OverviewScreen

            return OverviewScreen(app, account)
        case account_routes.AddDevice(account):
            from chagok.ui.screens.account.add_device import AddDeviceScreen

            return AddDeviceScreen(app, account)
        case account_routes.Devices(account):
            from chagok.ui.screens.account.devices import DevicesScreen

            return DevicesScreen(app, account)
        case account_routes.RecoveryCode(account, code, replaces_used):
            from chagok.ui.screens.account.recovery import RecoveryCodeScreen

            return RecoveryCodeScreen(app, account, code, replaces_used)
    return _record_screen_for(app, route)


def _record_screen_for(app: App, route: Route) -> Screen:
    from chagok.ui import record_routes

    match route:
        case record_routes.Records(address):
            from chagok.ui.screens.records.overview import RecordsScreen

            return RecordsScreen(app, address)
        case record_routes.Standings(address):
            from chagok.ui.screens.records.standings import StandingsScreen

            return StandingsScreen(app, address)
        case record_routes.History():
            from chagok.ui.screens.records.history import HistoryScreen

            return HistoryScreen(app, route)
        case record_routes.ServerReplay():
            from chagok.ui.screens.records.replay import FetchScreen

            return FetchScreen(app, route)
    raise LookupError(f"no screen for {route!r}")

"""The names of earlier releases, and where each is now. Nothing in the project uses them.

`MOVED` has three kinds of entry, all without the leading `trackside.`:

- `"old.module": "new.module"`, which serves all of its names that have no entry of their own;
- `"old.module:name": "new.module:name"`;
- `"module:Class.old_member": "new_member"`, or `"module:function"` if it takes code.

Where the new code takes other arguments, an entry points to an adapter in `_adapters`.
"""

import re
import sys
from collections.abc import Sequence
from functools import reduce
from importlib import import_module
from importlib.abc import Loader, MetaPathFinder
from importlib.machinery import ModuleSpec, PathFinder
from operator import attrgetter
from types import ModuleType
from typing import Any

# ruff: noqa: E501
MOVED = {
    "bot.chat": "bot",
    "bot.chat.actions": "bot.commands.turns",
    "bot.chat.actions:Actions": "_adapters.bot:Actions",
    "bot.chat.actions:log": "bot.commands.answering:log",
    "bot.chat.answering": "bot.commands.answering",
    "bot.chat.answering:caller_of": "_adapters.bot:caller_of",
    "bot.chat.answering:suggestions": "bot.commands.autocomplete:suggestions",
    "bot.chat.answering:why_no_posts": "_adapters.bot:why_no_posts",
    "bot.chat.client": "bot.client",
    "bot.chat.client:TIME_FOR_COMMANDS": "bot.client:COMMANDS_TIMEOUT_S",
    "bot.chat.client:TIME_FOR_LETTERS": "bot.client:OUTBOX_TIMEOUT_S",
    "bot.chat.client:TracksideBot": "_adapters.bot:TracksideBot",
    "bot.chat.commands": "bot.commands.lobby",
    "bot.chat.commands:Responder": "_adapters.bot:Responder",
    "bot.chat.commands:add_commands": "_adapters.bot:add_commands",
    "bot.chat.controls": "bot.views.controls",
    "bot.chat.controls:MOST_OPTIONS": "bot.views.controls:MAX_OPTIONS",
    "bot.chat.deadlines": "bot.views.reminders",
    "bot.chat.deadlines:whereabouts": "bot.views.reminders:table_link",
    "bot.chat.delivery": "bot.delivery.sender",
    "bot.chat.delivery:Postman": "_adapters.bot:Postman",
    "bot.chat.demo": "demo.server",
    "bot.chat.demo_inbox": "demo.inbox",
    "bot.chat.demo_scroll": "demo.scroll",
    "bot.chat.draft_screen": "bot.views.draft",
    "bot.chat.features": "bot.commands",
    "bot.chat.features.personal": "bot.commands.personal",
    "bot.chat.features.personal:PersonalActions": "_adapters.bot:PersonalActions",
    "bot.chat.features.personal:add_commands": "_adapters.bot:add_some_commands",
    "bot.chat.features.personal_screens": "bot.views.personal",
    "bot.chat.features.personal_screens:games": "bot.views.game_list:games",
    "bot.chat.features.planning": "bot.commands.plans",
    "bot.chat.features.planning:PlanActions": "_adapters.bot:PlanActions",
    "bot.chat.features.planning:add_commands": "_adapters.bot:add_some_commands",
    "bot.chat.features.seats": "bot.commands.seats",
    "bot.chat.features.seats:SeatActions": "_adapters.bot:SeatActions",
    "bot.chat.features.seats:add_commands": "_adapters.bot:add_some_commands",
    "bot.chat.features.stats_screen": "bot.views.stats",
    "bot.chat.features.story_screens": "bot.views.history",
    "bot.chat.features.story_screens:log": "_adapters.tables:log_screen",
    "bot.chat.features.story_screens:replay": "_adapters.tables:replay_screen",
    "bot.chat.features.stranded": "bot.commands.relocate",
    "bot.chat.features.stranded:StrandedActions": "_adapters.bot:StrandedActions",
    "bot.chat.features.watching": "bot.commands.watching",
    "bot.chat.features.watching:WatchActions": "_adapters.bot:WatchActions",
    "bot.chat.features.watching:add_commands": "_adapters.bot:add_some_commands",
    "bot.chat.guides": "bot.views.guides",
    "bot.chat.hosting": "app",
    "bot.chat.hosting:LAST_ORDERS": "app:SHUTDOWN_TIMEOUT_S",
    "bot.chat.message": "bot.views.message",
    "bot.chat.message:LONGEST_MESSAGE": "bot.views.message:MAX_MESSAGE_LENGTH",
    "bot.chat.permissions": "bot.gateway.permissions",
    "bot.chat.permissions:hindrance_in": "bot.gateway.permissions:why_cannot_post",
    "bot.chat.review_screen": "bot.views.review",
    "bot.chat.running": "bot.gateway",
    "bot.chat.running.checkup": "ops.discord_check",
    "bot.chat.running.checkup:PATIENCE": "ops.discord_check:TIMEOUT_S",
    "bot.chat.running.connection": "bot.gateway.connection",
    "bot.chat.running.dialling": "bot.gateway.login_retry",
    "bot.chat.running.dialling:PatientClient": "bot.gateway.login_retry:RetryingClient",
    "bot.chat.running.in_hand": "bot.commands.draining",
    "bot.chat.running.in_hand:InHand": "bot.commands.draining:Draining",
    "bot.chat.running.logins": "bot.gateway.login_budget",
    "bot.chat.running.lookout": "bot.gateway.channel_watch",
    "bot.chat.running.lookout:Lookout": "_adapters.bot:Lookout",
    "bot.chat.running.monitor": "ops.metrics",
    "bot.chat.running.monitor:Monitor": "_adapters.bot:Monitor",
    "bot.chat.screens": "bot.views.posts",
    "bot.chat.screens:aside": "bot.views.dms:private_notice",
    "bot.chat.screens:hand_letter": "bot.views.dms:hand_notice",
    "bot.chat.screens:lobby": "bot.views.lobby:lobby",
    "bot.chat.screens:report": "bot.views.dms:watcher_post",
    "bot.chat.setbacks": "bot.gateway.retries",
    "bot.chat.setbacks:PATIENCE": "bot.gateway.retries:REQUEST_TIMEOUT_S",
    "bot.chat.setbacks:SETBACKS": "bot.gateway.retries:REQUEST_ERRORS",
    "bot.chat.setbacks:ban_in": "bot.gateway.retries:ban_seconds",
    "bot.chat.setbacks:had_no_effect": "bot.gateway.retries:is_safe_to_repeat",
    "bot.chat.setbacks:impatience": "bot.gateway.retries:request_timeouts",
    "bot.chat.setbacks:persevere": "bot.gateway.retries:retry",
    "bot.chat.setbacks:will_pass": "bot.gateway.retries:is_transient",
    "bot.chat.sight": "bot.gateway.visibility",
    "bot.chat.slash": "bot.commands.autocomplete",
    "bot.chat.slash:Act": "_adapters.bot:Act",
    "bot.chat.slash:Clicks": "_adapters.bot:Clicks",
    "bot.chat.slash:Interaction": "bot.commands.requests:Interaction",
    "bot.chat.slash:Responder": "_adapters.bot:Responder",
    "bot.chat.slash:Slash": "_adapters.bot:Slash",
    "bot.chat.slash:also_in_dms": "bot.commands.cog:also_in_dms",
    "bot.chat.threads": "bot.commands.threads",
    "bot.chat.throttle": "bot.commands.rate_limit",
    "bot.chat.throttle:MOST_REQUESTS": "bot.commands.rate_limit:MAX_REQUESTS",
    "bot.chat.throttle:Throttle": "bot.commands.rate_limit:UserRateLimit",
    "bot.cli": "cli",
    "bot.cli.arena": "cli.arena",
    "bot.cli.backups": "cli.backups",
    "bot.cli.common": "cli.common",
    "bot.cli.doctor": "cli.doctor",
    "bot.cli.entries": "cli.seat_option",
    "bot.cli.hosting": "cli.run",
    "bot.cli.logs": "cli.logs",
    "bot.cli.logs:DiscreetFormatter": "cli.logs:RedactingFormatter",
    "bot.cli.maps": "cli.maps",
    "bot.cli.outsider": "cli.exec_player",
    "bot.cli.outsider:OutsidePlayer": "cli.exec_player:ExecPlayer",
    "bot.cli.replay": "cli.replay",
    "bot.cli.series": "cli.arena_games",
    "bot.cli.series:Played": "cli.arena_games:GameAndRecord",
    "bot.cli.series:Series": "cli.arena_games:ArenaGames",
    "bot.findings": "ops.findings",
    "bot.findings:Venue": "ops.findings:OpenTable",
    "bot.findings:Verdict": "ops.findings:Severity",
    "bot.games": "games",
    "bot.games.catalog": "games.catalog",
    "bot.games.film": "games.gif",
    "bot.games.film:film": "games.gif:make_gif",
    "bot.games.film:film_from": "games.gif:gif_job",
    "bot.games.game": "games.game",
    "bot.games.recipe": "games.match_spec",
    "bot.games.recipe:Recipe": "games.match_spec:MatchSpec",
    "bot.games.tramways": "games.tramways",
    "bot.games.trans_america": "games.trans_america",
    "bot.settings": "settings",
    "bot.settings:Stem": "settings:NoTrailingSlash",
    "bot.store": "tables.store",
    "bot.store.alarms": "tables.store.schedule",
    "bot.store.alarms:AlarmStore": "tables.store.schedule:ScheduleStore",
    "bot.store.backups": "tables.store.backups",
    "bot.store.columns": "tables.store.columns",
    "bot.store.database": "tables.store.database",
    "bot.store.faults": "tables.store.faults",
    "bot.store.faults:Unavailable": "support.failures:Unavailable",
    "bot.store.files": "tables.store.files",
    "bot.store.files:PATIENCE": "tables.store.files:BUSY_TIMEOUT_S",
    "bot.store.files:beside": "support.files:beside",
    "bot.store.files:connect_to_look": "tables.store.files:connect_read_only",
    "bot.store.files:looking_at": "tables.store.files:read_only",
    "bot.store.files:sync": "support.files:sync",
    "bot.store.lock": "tables.store.lock",
    "bot.store.logins": "bot.gateway.login_ledger",
    "bot.store.outbox": "tables.store.outbox",
    "bot.store.outbox:add_letters": "_adapters.tables:add_letters",
    "bot.store.people": "tables.store.users",
    "bot.store.people:PeopleStore": "tables.store.users:UserStore",
    "bot.store.rows": "tables.model.rows",
    "bot.store.schema": "tables.store.schema",
    "bot.store.scrubbing": "tables.store.vacuum",
    "bot.store.scrubbing:Scrubber": "tables.store.vacuum:Vacuum",
    "bot.store.shelf": "tables.store.repository",
    "bot.store.shelf:Shelf": "tables.store.repository:Repository",
    "bot.store.store": "tables.store.store",
    "bot.store.survey": "tables.store.inspection",
    "bot.store.survey:Survey": "tables.store.inspection:Inspection",
    "bot.store.survey:store_to_look_at": "tables.store.inspection:read_only_store",
    "bot.store.survey:survey_of": "tables.store.inspection:inspect_database",
    "bot.tables": "tables",
    "bot.tables.codec": "tables.model.codec",
    "bot.tables.computers": "tables.runtime.computers",
    "bot.tables.errands": "support.tasks",
    "bot.tables.errands:Errands": "support.tasks:Tasks",
    "bot.tables.failures": "support.failures",
    "bot.tables.hindsight": "tables.runtime.review_jobs",
    "bot.tables.hindsight:Lesson": "tables.runtime.review_jobs:JudgedTurn",
    "bot.tables.hindsight:Turn": "tables.runtime.review_jobs:ReviewedTurn",
    "bot.tables.letters": "tables.model.notices",
    "bot.tables.letters:Aside": "tables.model.notices:PrivateNotice",
    "bot.tables.letters:HandLetter": "tables.model.notices:HandNotice",
    "bot.tables.letters:LETTERS": "tables.model.notices:NOTICES",
    "bot.tables.letters:Letter": "tables.model.notices:Notice",
    "bot.tables.letters:Report": "tables.model.notices:WatcherPost",
    "bot.tables.lobby": "_adapters.tables:worded_lobby",
    "bot.tables.lobby:SMALL_PRINT": "bot.views.message:SMALL_PRINT",
    "bot.tables.lobby:check_lobby": "_adapters.tables:check_lobby",
    "bot.tables.mail": "tables.runtime.delivery",
    "bot.tables.mail:Carrier": "tables.runtime.delivery:Sender",
    "bot.tables.mail:Fate": "tables.runtime.delivery:Delivery",
    "bot.tables.outbox": "tables.runtime",
    "bot.tables.outbox.courier": "tables.runtime.outbox",
    "bot.tables.outbox.courier:Courier": "tables.runtime.outbox:Outbox",
    "bot.tables.outbox.parking": "tables.runtime.parking",
    "bot.tables.outbox.turnstile": "support.rate_limit",
    "bot.tables.outbox.turnstile:Turnstile": "support.rate_limit:RateLimit",
    "bot.tables.posts": "_adapters.tables:worded_posts",
    "bot.tables.posts:mentions": "bot.views.message:mentions",
    "bot.tables.posts:standing": "_adapters.tables:standing",
    "bot.tables.reviews": "tables.runtime.reviews",
    "bot.tables.reviews:Reviews": "_adapters.tables:Reviews",
    "bot.tables.seats": "tables.changes",
    "bot.tables.seats.handover": "_adapters.tables:worded_handover",
    "bot.tables.seats.offers": "_adapters.tables:worded_offers",
    "bot.tables.seats.pause": "_adapters.tables:worded_pause",
    "bot.tables.seats.plans": "_adapters.tables:worded_plans",
    "bot.tables.seats.plans:why_stopped": "bot.views.plan:why_stopped",
    "bot.tables.seats.stranding": "_adapters.tables:worded_relocate",
    "bot.tables.seats.stranding:carry_on": "_adapters.tables:worded_relocate.move_here",
    "bot.tables.seats.stranding:strand": "_adapters.tables:worded_relocate.note_channel_deleted",
    "bot.tables.seats.undo": "_adapters.tables:worded_undo",
    "bot.tables.seats.votes": "_adapters.tables:worded_votes",
    "bot.tables.service": "tables.runtime.lifecycle",
    "bot.tables.service:MOST_OPEN_TABLES": "tables.venues:MAX_OPEN_TABLES",
    "bot.tables.service:Tables": "_adapters.tables:Tables",
    "bot.tables.story": "tables.model.history",
    "bot.tables.story:lines": "_adapters.tables:log_lines",
    "bot.tables.story:scenes": "_adapters.tables:scenes",
    "bot.tables.table": "tables.model.table",
    "bot.tables.timing": "tables.model",
    "bot.tables.timing.alarms": "tables.changes.timeouts",
    "bot.tables.timing.alarms:ring": "_adapters.tables:worded_timeouts.handle_due",
    "bot.tables.timing.clock": "support.clock",
    "bot.tables.timing.clock:stamp": "bot.views.times:stamp",
    "bot.tables.timing.hours": "tables.model.hours",
    "bot.tables.timing.pace": "tables.model.pace",
    "bot.tables.timing.pace:MOST_MISSED": "tables.model.pace:MAX_MISSED",
    "bot.tables.timing.timekeeper": "tables.runtime.scheduler",
    "bot.tables.timing.timekeeper:Timekeeper": "tables.runtime.scheduler:Scheduler",
    "bot.tables.timing.turn_clocks": "tables.model.turn_clocks",
    "bot.tables.timing.turn_clocks:wound": "tables.model.turn_clocks:scheduled",
    "bot.tables.turns": "_adapters.tables:worded_turns",
    "bot.tables.upkeep": "ops.database_check",
    "bot.tables.upkeep:Figures": "tables.maintenance:Figures",
    "bot.tables.upkeep:LEAST_ROOM": "ops.database_check:MIN_FREE_BYTES",
    "bot.tables.upkeep:LoginLedger": "bot.gateway.login_ledger:LoginLedger",
    "bot.tables.upkeep:Unavailable": "support.failures:Unavailable",
    "bot.tables.upkeep:back_up": "tables.maintenance:back_up",
    "bot.tables.upkeep:examine": "ops.database_check:check_database",
    "bot.tables.upkeep:figures_of": "tables.maintenance:figures_of",
    "bot.tables.upkeep:restore": "tables.maintenance:restore",
    "bot.tables.users": "tables.model.preferences",
    "bot.tables.users.forgetting": "tables.changes.erase_user",
    "bot.tables.users.forgetting:forget": "_adapters.tables:worded_erase_user.erase",
    "bot.tables.users.forgetting:letter_without": "tables.changes.erase_user:notice_without",
    "bot.tables.users.people": "tables.users",
    "bot.tables.users.people:LONGEST_NOTE": "tables.users:MAX_NOTE_LENGTH",
    "bot.tables.users.people:People": "_adapters.tables:People",
    "bot.tables.users.preferences": "tables.model.preferences.profile",
    "bot.tables.users.preferences:LONGEST_QUIET": "tables.model.preferences.quiet_hours:MAX_QUIET_HOURS",
    "bot.tables.users.preferences:read_quiet": "tables.model.preferences.quiet_hours:read_quiet",
    "bot.tables.users.preferences:read_zone": "_adapters.tables:read_zone",
    "bot.tables.users.preferences:vacation_in_words": "_adapters.tables:vacation_in_words",
    "bot.tables.users.preferences:zones": "tables.model.preferences.time_zones:zones",
    "bot.tables.users.preferences:zones_like": "_adapters.tables:zones_like",
    "bot.tables.users.ratings": "tables.model.ratings",
    "bot.tables.watchers": "_adapters.tables:worded_watchers",
    "bot.tables.watchers:MOST_WATCHERS": "tables.changes.watchers:MAX_WATCHERS",
    "bot.workers": "support.workers",
    "bot.workers.child": "support.workers.child",
    "bot.workers.pool": "support.workers.pool",
    "bot.workers.serve": "support.workers.serve",
    "engine.arena:Outsider": "engine.arena:ExternalPlayer",
    "engine.draft:LONGEST_DRAFT": "engine.draft:MAX_DRAFT_LENGTH",
    "engine.draft:MOST_SUGGESTIONS": "engine.draft:MAX_SUGGESTIONS",
    "engine.game:LONGEST_MOVE": "engine.game:MAX_MOVE_LENGTH",
    "engine.game:MOST_SEATS": "engine.game:MAX_SEATS",
    "engine.game:Rules.computer_move": "engine.game:ComputerPlayers.computer_move",
    "engine.game:Rules.draft": "engine.game:Drafter.draft",
    "engine.game:Rules.progress": "engine.game:Reviewer.progress",
    "engine.game:Rules.second_opinion": "engine.game:Reviewer.second_opinion",
    "engine.orders:LONGEST_SUGGESTION": "engine.orders:MAX_SUGGESTION_LENGTH",
    "engine.orders:OrderTaker": "engine.orders:BasePlanner",
    "engine.plan:MOST_ORDERS": "engine.plan:MAX_ORDERS",
    "engine.plan:PrivateT": "engine.game:PrivateT_contra",
    "engine.record:MOST_MOVES": "engine.record:MAX_MOVES",
    "engine.tramways.actions": "engine.tramways.rules.actions",
    "engine.tramways.actions.construct": "engine.tramways.rules.actions.construct",
    "engine.tramways.actions.destinations": "engine.tramways.rules.actions.destinations",
    "engine.tramways.actions.rails": "engine.tramways.rules.actions.rails",
    "engine.tramways.actions.trips": "engine.tramways.rules.actions.trips",
    "engine.tramways.actions.upgrades": "engine.tramways.rules.actions.upgrades",
    "engine.tramways.advice.gains": "engine.tramways.advice.action_values",
    "engine.tramways.advice.gains:Gains": "engine.tramways.advice.action_values:ActionValues",
    "engine.tramways.advice.journeys": "engine.tramways.advice.trip_search",
    "engine.tramways.advice.journeys:Journeys": "engine.tramways.advice.trip_search:TripSearch",
    "engine.tramways.advice.links:FARTHEST": "engine.tramways.advice.links:MAX_RAIL_POINTS",
    "engine.tramways.advice.proposal:homes_for_passengers": "engine.tramways.advice.proposal:sites_for_passengers",
    "engine.tramways.advice.purse": "engine.tramways.advice.payments",
    "engine.tramways.advice.purse:Purse": "engine.tramways.advice.payments:Payments",
    "engine.tramways.advice.router:Search": "engine.tramways.advice.router:RailSearch",
    "engine.tramways.advice.trips:Call": "engine.tramways.advice.trips:NamedStop",
    "engine.tramways.advice.worth": "engine.tramways.advice.valuation",
    "engine.tramways.advice.worth:Worth": "engine.tramways.advice.valuation:Valuation",
    "engine.tramways.board": "engine.tramways.model.board",
    "engine.tramways.buttons": "engine.tramways.menus",
    "engine.tramways.buttons.actions": "engine.tramways.menus.actions",
    "engine.tramways.buttons.actions:LISTS": "engine.tramways.menus.actions:LISTED_ACTIONS",
    "engine.tramways.buttons.administration": "engine.tramways.menus.administration",
    "engine.tramways.buttons.administration:words_of": "engine.tramways.menus.administration:draft_text_of",
    "engine.tramways.buttons.building": "engine.tramways.menus.building",
    "engine.tramways.buttons.building:lay": "engine.tramways.menus.building:lay_tiles",
    "engine.tramways.buttons.review": "engine.tramways.menus.confirmation",
    "engine.tramways.buttons.review:only": "engine.tramways.menus.confirmation:fixed_move_screen",
    "engine.tramways.buttons.review:outcome": "_adapters.engine:outcome",
    "engine.tramways.buttons.review:review": "engine.tramways.menus.confirmation:confirm_screen",
    "engine.tramways.buttons.review:summary": "_adapters.engine:summary",
    "engine.tramways.buttons.screens": "engine.tramways.menus.screens",
    "engine.tramways.buttons.sketch": "engine.tramways.menus.draft_text",
    "engine.tramways.buttons.sketch:Sketch": "engine.tramways.menus.draft_text:DraftText",
    "engine.tramways.cards": "engine.tramways.model.cards",
    "engine.tramways.chance": "engine.tramways.model.chance",
    "engine.tramways.chance:Order": "engine.tramways.model.chance:Shuffle",
    "engine.tramways.computers.greedy:EASY_WHIM": "engine.tramways.computers.greedy:EASY_NOISE",
    "engine.tramways.computers.greedy:NORMAL_WHIM": "engine.tramways.computers.greedy:NORMAL_NOISE",
    "engine.tramways.computers.planner": "engine.tramways.computers.hard",
    "engine.tramways.computers.planner:Plan": "engine.tramways.computers.hard:RoundPlan",
    "engine.tramways.computers.planner:second_opinion": "_adapters.engine:tramways_second_opinion",
    "engine.tramways.events": "engine.tramways.model.events",
    "engine.tramways.events:Change": "engine.tramways.model.events:PlayerChange",
    "engine.tramways.grid": "engine.tramways.model.grid",
    "engine.tramways.grid:space_named": "engine.words:grid_reference",
    "engine.tramways.moves": "engine.tramways.model.moves",
    "engine.tramways.moves:Choice": "engine.tramways.model.moves:DestinationChoice",
    "engine.tramways.need": "engine.tramways.rules.need",
    "engine.tramways.notation:VERBS": "engine.tramways.notation.verbs:VERBS",
    "engine.tramways.notation:author": "engine.tramways.notation.parser:author",
    "engine.tramways.notation:read_wish": "engine.tramways.notation.parser:read_intent",
    "engine.tramways.numbers": "engine.tramways.model.numbers",
    "engine.tramways.paths": "engine.tramways.notation.paths",
    "engine.tramways.perform": "engine.tramways.rules.perform",
    "engine.tramways.phases": "engine.tramways.rules.phases",
    "engine.tramways.phases.administration": "engine.tramways.rules.phases.administration",
    "engine.tramways.phases.auction": "engine.tramways.rules.phases.auction",
    "engine.tramways.phases.picks": "engine.tramways.rules.phases.picks",
    "engine.tramways.phases.refill": "engine.tramways.rules.phases.refill",
    "engine.tramways.phases.scoring": "engine.tramways.rules.phases.scoring",
    "engine.tramways.phases.setup": "engine.tramways.rules.phases.setup",
    "engine.tramways.plans.rehearsal": "engine.tramways.plans.simulation",
    "engine.tramways.plans.rehearsal:rehearse": "engine.tramways.plans.simulation:simulate",
    "engine.tramways.plans.rehearsal:still_there": "engine.tramways.plans.simulation:still_on_offer",
    "engine.tramways.plans.telling": "engine.tramways.plans.text",
    "engine.tramways.play": "engine.tramways.rules.play",
    "engine.tramways.reader": "engine.tramways.notation.reader",
    "engine.tramways.reader:Place": "engine.tramways.notation.reader:Location",
    "engine.tramways.rule": "engine.tramways.model.rule",
    "engine.tramways.state": "engine.tramways.model.state",
    "engine.tramways.state:Player": "engine.tramways.model.state:PlayerState",
    "engine.tramways.suggest": "engine.tramways.notation.suggest",
    "engine.tramways.telling": "engine.tramways.notation.text",
    "engine.tramways.telling:ORDINALS": "engine.words:ORDINALS",
    "engine.tramways.turn": "engine.tramways.rules.working_position",
    "engine.tramways.turn:Turn": "engine.tramways.rules.working_position:WorkingPosition",
    "engine.tramways.wishes": "engine.tramways.advice.intent",
    "engine.tramways.wishes:Wish": "engine.tramways.advice.intent:Intent",
    "engine.tramways.wishes:grant": "engine.tramways.advice.intent:resolve",
    "engine.tramways.wishes:ways": "engine.tramways.advice.intent:deeds_for",
    "engine.tramways.writing": "engine.tramways.model.writing",
    "engine.trans_america.board": "engine.trans_america.model.board",
    "engine.trans_america.board:Outline": "engine.trans_america.model.board:Polygon",
    "engine.trans_america.computers.beliefs:Weights": "engine.trans_america.computers.beliefs:Floats",
    "engine.trans_america.computers.dice": "engine.trans_america.computers.random_arrays",
    "engine.trans_america.computers.dice:Dice": "engine.trans_america.computers.random_arrays:RandomArrays",
    "engine.trans_america.computers.grid:Numbers": "engine.trans_america.computers.grid:Integers",
    "engine.trans_america.computers.outlook": "engine.trans_america.computers.evaluation",
    "engine.trans_america.computers.outlook:Outlook": "engine.trans_america.computers.evaluation:Evaluation",
    "engine.trans_america.computers.outlook:Temper": "engine.trans_america.computers.evaluation:Priorities",
    "engine.trans_america.computers.standing": "engine.trans_america.computers.winning_chances",
    "engine.trans_america.computers.trees": "engine.trans_america.computers.steiner_trees",
    "engine.trans_america.computers.trees:Table": "engine.trans_america.computers.steiner_trees:CostTable",
    "engine.trans_america.computers.trees:Trees": "engine.trans_america.computers.steiner_trees:SteinerTrees",
    "engine.trans_america.computers.turns": "engine.trans_america.computers.turn_search",
    "engine.trans_america.computers.turns:Plan": "engine.trans_america.computers.turn_search:RatedTurn",
    "engine.trans_america.computers.turns:Planner": "engine.trans_america.computers.turn_search:TurnSearch",
    "engine.trans_america.deal": "engine.trans_america.rules.deal",
    "engine.trans_america.drafting": "engine.trans_america.menus.steps",
    "engine.trans_america.drafting:Sketch": "engine.trans_america.menus.draft_text:DraftText",
    "engine.trans_america.drafting:plan_draft": "engine.trans_america.menus.draft_text:plan_draft",
    "engine.trans_america.drafting:read_sketch": "engine.trans_america.menus.draft_text:read_draft_text",
    "engine.trans_america.easy": "engine.trans_america.computers.easy",
    "engine.trans_america.events": "engine.trans_america.model.events",
    "engine.trans_america.lattice": "engine.trans_america.model.lattice",
    "engine.trans_america.lattice:junction_named": "engine.words:grid_reference",
    "engine.trans_america.legality": "engine.trans_america.rules.legality",
    "engine.trans_america.moves": "engine.trans_america.model.moves",
    "engine.trans_america.notation:BLACK": "engine.trans_america.notation.reader:BLACK",
    "engine.trans_america.notation:COLOURED": "engine.trans_america.notation.reader:COLOURED",
    "engine.trans_america.notation:LINKS": "engine.trans_america.notation.reader:LINKS",
    "engine.trans_america.notation:how_to_write": "engine.trans_america.notation.parser:how_to_write",
    "engine.trans_america.notation:parse": "engine.trans_america.notation.parser:parse",
    "engine.trans_america.notation:read_places": "_adapters.engine:read_places",
    "engine.trans_america.notation:tokens_of": "engine.trans_america.notation.parser:tokens_of",
    "engine.trans_america.outside": "engine.trans_america.computers.exec_question",
    "engine.trans_america.plans.following:Progress": "engine.trans_america.plans.following:RouteProgress",
    "engine.trans_america.plans.orders:MOST_GOALS": "engine.trans_america.plans.orders:MAX_GOALS",
    "engine.trans_america.plans.orders:plot": "engine.trans_america.plans.orders:plan_route",
    "engine.trans_america.plans.telling": "engine.trans_america.plans.text",
    "engine.trans_america.plans.telling:afresh": "engine.trans_america.plans.text:replanning_order",
    "engine.trans_america.plans.telling:name_of": "_adapters.engine:name_of",
    "engine.trans_america.play": "engine.trans_america.rules.play",
    "engine.trans_america.rails": "engine.trans_america.model.rails",
    "engine.trans_america.ranking": "engine.trans_america.advice.ranking",
    "engine.trans_america.ranking:Rated": "engine.trans_america.advice.ranking:RatedTracks",
    "engine.trans_america.ranking:ranked_turns": "_adapters.engine:ranked_turns",
    "engine.trans_america.routes": "engine.trans_america.rules.routes",
    "engine.trans_america.setup": "engine.trans_america.model.setup",
    "engine.trans_america.state": "engine.trans_america.model.state",
    "engine.trans_america.suggest": "engine.trans_america.notation.suggest",
    "engine.words:isolated": "engine.words:bidi_isolated",
    "engine.words:tame": "engine.words:sanitised",
    "maps.files:DEEPEST_NESTING": "maps.files:MAX_NESTING",
    "maps.files:LARGEST_FILE": "maps.files:MAX_FILE_BYTES",
    "maps.tramways.schema:MOST_COLUMNS": "maps.tramways.schema:MAX_COLUMNS",
    "maps.tramways.schema:MOST_ICONS": "maps.tramways.schema:MAX_ICONS",
    "maps.tramways.schema:MOST_PLAYERS": "maps.tramways.schema:MAX_PLAYERS",
    "maps.tramways.schema:MOST_ROWS": "maps.tramways.schema:MAX_ROWS",
    "maps.tramways.schema:MOST_SITES": "maps.tramways.schema:MAX_SITES",
    "maps.trans_america.schema:MOST_CITIES": "maps.trans_america.schema:MAX_CITIES",
    "maps.trans_america.schema:MOST_COLUMNS": "maps.trans_america.schema:MAX_COLUMNS",
    "maps.trans_america.schema:MOST_JUNCTIONS": "maps.trans_america.schema:MAX_JUNCTIONS",
    "renderer.cast": "renderer.players",
    "renderer.cast:Cast": "renderer.players:Players",
    "renderer.cast:LIVERIES": "renderer.players:PLAYER_COLOURS",
    "renderer.cast:LONGEST_NAME": "renderer.players:MAX_NAME_LENGTH",
    "renderer.cast:Livery": "renderer.players:PlayerColour",
    "renderer.cast:cast_of": "renderer.players:players_of",
    "renderer.film": "renderer.gif",
    "renderer.film:MOST_FRAMES": "renderer.gif:MAX_FRAMES",
    "renderer.film:Watcher": "renderer.gif:ProgressTracker",
    "renderer.indexed_image:IndexedImage.close_up": "_adapters.renderer_tramways:close_up",
    "renderer.keeping": "renderer.cache",
    "renderer.keeping:Drawer": "renderer.cache:FunctionT",
    "renderer.keeping:kept": "renderer.cache:cached",
    "renderer.parts": "renderer.sprites",
    "renderer.parts:words": "renderer.sprites:text_sprite",
    "renderer.pen": "renderer.canvas",
    "renderer.pen:Pen": "renderer.canvas:Canvas",
    "renderer.presenter:LONGEST_ALT_TEXT": "renderer.presenter:MAX_ALT_TEXT_LENGTH",
    "renderer.sheet": "renderer.indexed_image",
    "renderer.sheet:Sheet": "renderer.indexed_image:IndexedImage",
    "renderer.tramways.cards:GAP": "_adapters.renderer_tramways:GAP",
    "renderer.tramways.cards:HEADING_HEIGHT": "_adapters.renderer_tramways:HEADING_HEIGHT",
    "renderer.tramways.cards:HEIGHT": "_adapters.renderer_tramways:HEIGHT",
    "renderer.tramways.cards:Shelf": "_adapters.renderer_tramways:Shelf",
    "renderer.tramways.cards:WIDTH": "_adapters.renderer_tramways:WIDTH",
    "renderer.tramways.cards:card_sprite": "_adapters.renderer_tramways:card_sprite",
    "renderer.tramways.narration:describe": "renderer.tramways.descriptions:describe",
    "renderer.tramways.narration:describe_hand": "renderer.tramways.descriptions:describe_hand",
    "renderer.tramways.narration:describe_map": "renderer.tramways.descriptions:describe_map",
    "renderer.tramways.narration:hand": "renderer.tramways.descriptions:hand",
    "renderer.tramways.narration:standing": "renderer.tramways.descriptions:standing",
    "renderer.tramways.panel:WIDTH": "_adapters.renderer_tramways:PANEL_WIDTH",
    "renderer.tramways.panel:fitted_name": "_adapters.renderer_tramways:fitted_name",
    "renderer.tramways.panel:height_for": "_adapters.renderer_tramways:height_for",
    "renderer.tramways.panel:stamp_panel": "_adapters.renderer_tramways:stamp_panel",
    "renderer.tramways.picture:key": "renderer.tramways.legend:key",
    "renderer.tramways.rails:footsteps": "renderer.tramways.rails:trip_arrow",
    "renderer.tramways.topics:TOPICS": "games.tramways:TOPICS",
    "renderer.trans_america.label_places:half_extent": "renderer.trans_america.label_candidates:half_extent",
    "renderer.trans_america.label_places:in_two_lines": "renderer.trans_america.label_candidates:in_two_lines",
    "renderer.trans_america.label_places:rated_places": "_adapters.renderer_trans_america:rated_places",
    "renderer.trans_america.label_places:slot_of": "renderer.trans_america.label_candidates:slot_of",
    "renderer.trans_america.labels:Lettering": "renderer.trans_america.labels:LabelLayout",
    "renderer.trans_america.labels:lettering_of": "renderer.trans_america.labels:place_labels",
    "renderer.trans_america.landscape:paint_landscape": "_adapters.renderer_trans_america:paint_landscape",
    "renderer.trans_america.ornaments:stamp_ornaments": "_adapters.renderer_trans_america:stamp_ornaments",
    "renderer.trans_america.terrain:draw_features": "_adapters.renderer_trans_america:draw_features",
    "tables.runtime.outbox:Outbox.errands": "tasks",
    "tables.runtime.scheduler:Scheduler.errands": "tasks",
    "tables.store.store:Store.channel_of": "_adapters.tables:channel_of",
}

_ROOT = "trackside."
_MODULES = {old.partition(":")[0] for old in MOVED}


def _found(target: str) -> Any:
    module, _, path = target.partition(":")
    return reduce(getattr, filter(None, path.split(".")), import_module(_ROOT + module))


class _Module(ModuleType):
    """A module that looks up in the table whatever name it lacks."""

    def _place(self, name: str) -> tuple[Any, str] | None:
        """The object that has this name now, and what the name has become."""
        here = self.__name__.removeprefix(_ROOT)
        if name.startswith("__") or f"{here}.{name}" in MOVED:
            return None
        if target := MOVED.get(f"{here}:{name}"):
            owner, new_name = re.split(r"[:.](?=\w+$)", target)
            return _found(owner), new_name
        return (_found(MOVED[here]), name) if here in MOVED else None

    def __getattr__(self, name: str) -> Any:
        here = self.__name__.removeprefix(_ROOT)
        if name == "__all__" and here in MOVED:
            moved = [old.partition(":")[2] for old in MOVED if old.startswith(f"{here}:")]
            return [each for each in (*moved, *dir(_found(MOVED[here]))) if each[0] != "_"]
        if place := self._place(name):
            return getattr(*place)
        raise AttributeError(f"module {self.__name__!r} has no attribute {name!r}")

    def __setattr__(self, name: str, value: object) -> None:
        if not isinstance(value, ModuleType) and (place := self._place(name)):
            vars(self).setdefault("_originals", {}).setdefault(name, getattr(*place, None))
            setattr(*place, value)
        else:
            super().__setattr__(name, value)

    def __delattr__(self, name: str) -> None:
        # Mocking libraries undo a patch by deleting it, as the name was not in this module's dict.
        if name in vars(self).get("_originals", ()) and (place := self._place(name)):
            setattr(*place, vars(self)["_originals"].pop(name))
        else:
            super().__delattr__(name)


class _Member:
    """An old member of a class, which stands for a new one or for an adapter."""

    def __init__(self, target: str) -> None:
        self._target = target

    def __get__(self, instance: object, owner: type) -> Any:
        if ":" in self._target:
            return _found(self._target).__get__(instance, owner)
        if instance is None:
            return getattr(owner, self._target, self)
        return attrgetter(self._target)(instance)


class _Loader(Loader):
    def __init__(self, source: Loader | None) -> None:
        self._source = source  # None for a module that is gone

    def __getattr__(self, name: str) -> Any:
        return getattr(self._source, name)

    def create_module(self, spec: ModuleSpec) -> ModuleType:
        return _Module(spec.name)

    def exec_module(self, module: ModuleType) -> None:
        if self._source:
            self._source.exec_module(module)
        for old, new in MOVED.items():
            where, _, name = old.partition(":")
            if _ROOT + where == module.__name__ and "." in name:
                owner, member = name.split(".")
                setattr(getattr(module, owner), member, _Member(new))


class _Finder(MetaPathFinder):
    def find_spec(
        self, fullname: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        if not fullname.startswith(_ROOT) or fullname.removeprefix(_ROOT) not in _MODULES:
            return None
        spec = PathFinder.find_spec(fullname, path)
        # An upgraded checkout may keep an old folder for its `__pycache__`, which has no origin.
        if spec is None or spec.origin is None:
            return ModuleSpec(fullname, _Loader(None), is_package=True)
        spec.loader = _Loader(spec.loader)
        return spec


def install() -> None:
    """Makes the old names importable."""
    sys.meta_path.insert(0, _Finder())

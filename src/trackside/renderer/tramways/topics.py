"""The pages of `/rules`: the latest edition, with the numbers of the shipped maps."""

from trackside.engine.tramways.model.cards import BUILDING_TYPES, BuildingType
from trackside.engine.tramways.model.numbers import MapRules, Numbers
from trackside.engine.tramways.notation.text import signed
from trackside.engine.words import counted, listed
from trackside.renderer.presenter import Picture, Topic
from trackside.renderer.tramways import legend


def make_topics(
    numbers: Numbers, paris: MapRules, new_york: MapRules, first_edition: Numbers
) -> tuple[Topic, ...]:
    """Returns the pages. A posted menu names a page by its place, so a new one goes last."""
    return (
        _overview(numbers),
        _CARDS,
        _auction(numbers),
        _rails(numbers),
        _trips(numbers),
        _other_actions(numbers),
        _administration(numbers),
        _maps(paris, new_york),
        _TYPING,
        _BOARD,
        _variants(numbers, first_edition),
    )


def _key() -> Picture:
    return Picture(legend.key().png(), "Each icon beside its name. The message explains them.")


def _board_key() -> Picture:
    return Picture(
        legend.board_key().png(), "Each mark beside its name. The message explains them."
    )


def _overview(n: Numbers) -> Topic:
    return Topic(
        "The game in a minute",
        f"You run a tram company. Most **HP** (happiness points) after {n.rounds} rounds wins.\n"
        f"- **Build links** between buildings. Each scores {n.link_hp} HP at the end.\n"
        f"- **Move passengers** over links. Each link earns its owner {n.trip_hp} HP and a fare, "
        "and the destination gives you something.\n"
        "- **Cards** pay for all of it. Press **Play** and say what you want; I find the cards.\n"
        f"- **Stress** starts at {n.stress_track[0]}, grows if you use several icons of a card, "
        "and costs HP.\n\n"
        f"First you draft {2 * n.parcels_a_pick} Parcels. Then each round has an auction for the "
        "order, three actions each, and administration.\n"
        "-# Tip: link buildings where several passengers wait, or that refill soon.\n"
        "-# A game of the first edition, or with an option, differs: see the last topic.",
    )


_CARDS = Topic(
    "Cards and icons",
    "A card serves in one move, then goes to your discard pile. Its first icon is free; **each "
    "further icon costs 1 stress**. Every card but a Void has a brown **Strip**: a ticket for one "
    "link of a trip, and free beside an icon.\n"
    "- **Rail** points lay tiles.\n"
    "- **R, C, L, I** name a type of building: to end a link or a trip at, or to construct.\n"
    "- A **number** names your own Parcel: to link to it, construct on it or upgrade it.\n"
    "- **Construct**, **Upgrade Link** and **Upgrade Building** allow those actions.\n"
    "- Round icons serve in administration: **Worker**, **Money** (also for bids), **Calm** "
    "and **Passenger**.\n\n"
    "A red band is a **consequence**. It applies when you play the card, and also when you "
    "discard it, unless another card's consequence made you.",
    _key,
)


def _auction(n: Numbers) -> Topic:
    return Topic(
        "Setting up and the auction",
        f"In order, everybody drafts {counted(n.parcels_a_pick, 'Parcel')}; then as many in "
        "reverse order; then a Development card. With two Generic cards, those are your first "
        "hand.\n\n"
        "Each round opens with an auction. On your turn, **pass** and take the latest free place, "
        "or **bid** more than your last bid, and not the same as anybody's. If your bid is the "
        "highest when your turn comes again, you take the earliest free place.\n"
        "- Every bid is paid in full, at once. Money icons count again for your later bids in "
        "that auction; cash does not.\n"
        f"- The first player takes {n.first_place_stress} stress, or "
        f"{n.last_round_first_place_stress} in round {n.rounds}.\n"
        "- Then, in the new order, everybody must take a card on offer (not in round "
        f"{n.rounds}). A Void card also makes you discard another, whose consequence applies.",
    )


def _rails(n: Numbers) -> Topic:
    return Topic(
        "Building rails",
        "It takes a worker, and Rail icons that add up to **exactly** the cost: 1 a tile, "
        f"{n.mountain_rail} on a mountain, {n.bridge_rail} for a bridge. A bridge is straight, "
        "and follows the arrows on the water.\n"
        "- Start at any building, or at your own Parcel.\n"
        "- To complete the link, also play an icon that names its end: the building's type, or "
        "your Parcel's number.\n"
        "- You may stop part of the way, and go on later with another worker.\n"
        "- Two tiles may share a space, but not a side. You cannot own two links between the "
        f"same two sites. You have {n.rail_tiles} tiles.",
    )


def _effect(n: Numbers, kind: BuildingType) -> str:
    prices = listed(map(str, n.leisure_prices), "or")
    gifts = {
        "commerce": f"a Development card or ${n.commerce_money}",
        "leisure": f"buy 1 to {len(n.leisure_prices)} HP for ${prices}",
        "industry": "a worker",
    }
    stress = n.destination_stress[kind]
    parts = gifts.get(kind), f"{signed(stress)} stress" if stress else ""
    return f"**{kind.title()}:** {', '.join(filter(None, parts)) or 'nothing'}."


def _trips(n: Numbers) -> Topic:
    return Topic(
        "Moving a passenger",
        "Take one passenger along anybody's completed links, from building to building, and never "
        "to one twice. Play a card's Strip for each link, and a destination icon. The trip ends "
        "at the first building of that type. Then:\n"
        f"1. Each link's owner gets {n.trip_hp} HP.\n"
        f"2. {' '.join(_effect(n, kind) for kind in BUILDING_TYPES)}\n"
        f"3. Fares are ${n.fare_per_tile} a tile, half more if upgraded. The bank pays for your "
        "links, and you pay for the others'. If you cannot, you pay all you have and take 1 "
        "stress.\n\n"
        "A building holds a passenger for each space that it covers, and the printed ones start "
        "full. After everybody's first action, all buildings of the round's **refill** type fill "
        "up again. Every round's type is on show from the start.",
    )


def _other_actions(n: Numbers) -> Topic:
    hp = f"{n.construct_hp} HP and " * bool(n.construct_hp)
    limit = f" An Industry raises your hand limit by {n.industry_hand_limit}."
    return Topic(
        "The other actions",
        "- **Construct** on your empty Parcel, with three icons: Construct, the Parcel's number "
        f"and the building's type. You get {hp}the building's card, and it "
        f"opens with one passenger.{limit * bool(n.industry_hand_limit)}\n"
        "- **Upgrade a link** of yours, with Upgrade Link and an icon that names one end: "
        f"{n.upgrade_link_hp} HP, and half more fare.\n"
        "- **Upgrade a building** of yours, with Upgrade Building and its number: "
        f"{n.upgrade_building_hp} HP, and a passenger if there is room.\n"
        f"- **Take ${n.income}**, for no cards.\n\n"
        "Everybody takes one action; then the refill brings passengers; then everybody takes two "
        "in a row.",
    )


def _administration(n: Numbers) -> Topic:
    return Topic(
        "Administration and the score",
        "Everybody does this at once, and with `hints` I propose a plan.\n"
        f"1. Play leftover cards for a worker (up to {n.workers}), money, −1 stress, or a "
        "passenger in a building with room.\n"
        f"2. Discard any cards: one free, then ${n.discard_price} each. Their consequences "
        "apply.\n"
        f"3. Draw up to your limit, {n.hand_limit} at first.\n\n"
        f"After round {n.rounds}, add {n.link_hp} HP for each completed link and 1 for each full "
        f"${n.money_per_hp}, and take off your stress: {listed(map(str, n.stress_track), 'or')}. "
        f"A step beyond {n.stress_track[-1]} costs 1 HP at once. A tie goes to more cash.",
    )


def _maps(paris: MapRules, new_york: MapRules) -> Topic:
    return Topic(
        "Paris and New York",
        "**Paris.** A boat joins each riverside building to the next. A boat link takes a Strip, "
        f"or reuses one of the trip's for 1 stress, and earns you {paris.boat_hp} HP and "
        f"${paris.boat_fare}. Stay on the water all the way, and you can get off anywhere with no "
        "destination icon.\n\n"
        f"**New York.** Card 101 has Rail {new_york.generic_rail}, where Paris has Rail 2. Each "
        f"bridge tile adds ${new_york.bridge_toll} to its link's fare, and a bridged link is "
        f"worth {new_york.bridge_hp} more HP at the end.\n"
        "-# The cards and both boards are our own designs, and parts of the rules are "
        "reconstructed.",
    )


_TYPING = Topic(
    "Typing a move",
    "**Play** needs no typing. But `/play` is quick, and completes as you type. Name a "
    "building, a Parcel's number, or any space of either. The names below are from Paris.\n"
    "`pick 7` · `bid 3` · `pass` · `take money`\n"
    "`build marais belleville` · `build marais toward 12`\n"
    "`build marais N7 N5 belleville` names the spaces where it turns\n"
    "`trip marais eiffel buy 2` · `trip marais samaritaine cash`\n"
    "`construct 7 leisure` · `upgrade 7` · `upgrade marais belleville`\n"
    "`admin auto` · `admin keep` · `admin 101:worker discard 7`\n\n"
    "To choose the cards yourself, add them: `with 101 7`.",
)
_BOARD = Topic(
    "Reading the board",
    "- A numbered plot is a Parcel. Its frame and letter show its owner.\n"
    "- A white figure is a waiting passenger, and a small ring is room for one. A star marks "
    "whatever is upgraded.\n"
    "- A link has its owner's colour and letter. It is dashed while unfinished, and edged "
    "with gold once upgraded.\n"
    "- Brown ground is a mountain. Parks, and water without arrows, take no tile.\n"
    "- In Paris, a boat marks each stop on the river.\n"
    "- Each player's last move glows in their colour, and arrows follow the latest trip.\n"
    "- Under the board are the players in their order of play, or the cards on offer. "
    "**Refill** has the type of building that gets passengers in each round, with this "
    "round's in a gold frame. **Supply** is what is left to construct.\n"
    "- Pink is for your eyes only: your Parcels, your choices, and what a move would play. The "
    "proposal on show has a filled number; the others are dotted, with hollow numbers. "
    "Dots also mark the sites to choose from.\n"
    "- Gold rings on a dimmed board are what somebody points at with `/show`.\n"
    "- Under a post, `4 HP (9)` is 4 HP so far, and 9 if the game ended now.\n"
    "-# `/board text:True` gives the whole board in words.",
    _board_key,
)


def _reconstructed(n: Numbers) -> list[str]:
    """The numbers that no source gives, which editions may set differently, as sentences."""
    return [
        *(_effect(n, kind) for kind in BUILDING_TYPES),
        f"Constructing gives {n.construct_hp} HP.",
        f"Upgrading a link gives {n.upgrade_link_hp} HP.",
        f"Upgrading a building gives {n.upgrade_building_hp} HP.",
        f"An Industry adds {n.industry_hand_limit} to the hand limit.",
        f"A tile on a mountain costs {n.mountain_rail}.",
        f"A consequence's fee is ${n.fee}.",
        f"Further discards cost ${n.discard_price}.",
        f"Stress goes {', '.join(map(str, n.stress_track))}.",
        f"Each ${n.money_per_hp} scores 1 HP.",
    ]


def _variants(n: Numbers, first: Numbers) -> Topic:
    others = " ".join(each for each in _reconstructed(first) if each not in _reconstructed(n))
    return Topic(
        "The first edition, and the option",
        "The other pages give the second edition, which new games on Paris and New York use. "
        "A game whose board shows only one refill type plays the **first edition**:\n"
        "- A building holds one passenger, whatever its size.\n"
        "- Each round's refill type shows only as that round begins.\n"
        "- Construct takes no icon of the building's type.\n"
        "- A consequence applies only when its card is played.\n"
        "- Some cards have no Strip.\n"
        "- In Paris, every empty building off the river refills each round, and Passenger icons "
        "work only there.\n"
        + f"- {others}\n"
        * bool(others)
        + "\nWith the option **literal_sheet** of `/new`, a trip to a Residence adds 1 stress, "
        "as the New York sheet's example prints it.",
    )

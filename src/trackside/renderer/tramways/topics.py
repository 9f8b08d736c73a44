"""The pages of `/rules`. Their numbers are those of the standard deck."""

from trackside.renderer.presenter import Picture, Topic
from trackside.renderer.tramways import legend


def _key() -> Picture:
    return Picture(legend.key().png(), "Each icon beside its name. The message explains them.")


def _board_key() -> Picture:
    return Picture(
        legend.board_key().png(), "Each mark beside its name. The message explains them."
    )


TOPICS = (
    Topic(
        "The game in a minute",
        "You run a tram company. Most **HP** (happiness points) after six rounds wins.\n"
        "- **Build links** between buildings. Each scores 3 HP at the end.\n"
        "- **Move passengers** over links. Each link earns its owner 1 HP and a fare, and the "
        "destination gives you something.\n"
        "- **Cards** pay for all of it. Press **Play** and say what you want; I find the cards.\n"
        "- **Stress** starts at 1, grows if you use several icons of a card, and costs HP.\n\n"
        "First you draft four Parcels. Then each round has an auction for the order, three "
        "actions each, and administration.\n"
        "-# Tip: link a Residence to a Leisure early, and turn your fares into HP there.",
    ),
    Topic(
        "Cards and icons",
        "A card serves in one move, then is discarded. Its first icon is free; **each further "
        "icon costs 1 stress**. A brown band is a **Strip**: a ticket for one link of a trip, "
        "and free beside an icon. A red band is a **consequence** of playing the card.\n"
        "- **Rail** points lay tiles.\n"
        "- **R, C, L, I** name a type of building, as the end of a link or a trip.\n"
        "- A **number** names your own Parcel: to link to it, construct on it or upgrade it.\n"
        "- **Construct**, **Upgrade Link** and **Upgrade Building** allow those actions.\n"
        "- Round icons serve in administration: **Worker**, **Money** (also for bids), **Calm** "
        "and **Passenger**.",
        _key,
    ),
    Topic(
        "Setting up and the auction",
        "In order, everybody drafts two Parcels; then two more in reverse order; then a "
        "Development card. With two Generic cards, those are your first hand.\n\n"
        "Each round opens with an auction. On your turn, **pass** and take the latest free place, "
        "or **bid** more than your last bid, and not the same as anybody's. If your bid is the "
        "highest when your turn comes again, you take the earliest free place.\n"
        "- Every bid is paid in full, at once. Money icons count again for your later bids in "
        "that auction; cash does not.\n"
        "- The first player takes 1 stress, or 2 in round 6.\n"
        "- Then, in the new order, everybody must take a card on offer (not in round 6). A Void "
        "card also makes you discard another.",
    ),
    Topic(
        "Building rails",
        "It takes a worker, and Rail icons that add up to **exactly** the cost: 1 a tile, 2 on a "
        "mountain, 3 for a bridge. A bridge is straight, and follows the arrows on the water.\n"
        "- Start at any building, or at your own Parcel.\n"
        "- To complete the link, also play an icon that names its end: the building's type, or "
        "your Parcel's number.\n"
        "- You may stop part of the way, and go on later with another worker.\n"
        "- Two tiles may share a space, but not a side. You cannot own two links between the "
        "same two sites. You have 24 tiles.",
    ),
    Topic(
        "Moving a passenger",
        "Take a passenger along anybody's completed links, from building to building, and never "
        "to one twice. Play a Strip for each link, and a destination icon. The trip ends at the "
        "first building of that type. Then:\n"
        "1. Each link's owner gets 1 HP.\n"
        "2. **Leisure:** buy 1 to 5 HP for $1, 3, 6, 10 or 15. **Residence:** −1 stress. "
        "**Industry:** a worker, +1 stress. **Commerce:** a Development card or $5, +1 stress.\n"
        "3. Fares are $1 a tile, half more if upgraded. The bank pays for your links, and you "
        "pay for the others'. If you cannot, you pay all you have and take 1 stress.",
    ),
    Topic(
        "The other actions",
        "- **Construct** on your empty Parcel, with Construct and its number: 1 HP, a passenger, "
        "and the building's card. An Industry raises your hand limit by 1.\n"
        "- **Upgrade a link** of yours, with Upgrade Link and an icon that names one end: 3 HP, "
        "and half more fare.\n"
        "- **Upgrade a building** of yours, with Upgrade Building and its number: 3 HP and a "
        "passenger.\n"
        "- **Take $2**, for no cards.\n\n"
        "Everybody takes one action; then empty buildings of the round's refill type get "
        "passengers; then everybody takes two in a row.",
    ),
    Topic(
        "Administration and the score",
        "Everybody does this at once, and I propose a plan.\n"
        "1. Play leftover cards for a worker (up to 2), money, −1 stress, or a passenger on an "
        "empty building.\n"
        "2. Discard any cards: one free, then $1 each.\n"
        "3. Draw up to your limit, 7 at first.\n\n"
        "After round 6, add 3 HP for each completed link and 1 for each full $10, and take off "
        "your stress: 1, 2, 3, 5, 8, 13 or 21. A step beyond 21 costs 1 HP at once. "
        "A tie goes to more cash.",
    ),
    Topic(
        "Paris and New York",
        "**Paris.** A boat joins each riverside building to the next. A boat link takes a Strip, "
        "or reuses one of the trip's for 1 stress, and earns you 1 HP and $5. Stay on the "
        "water all the way, and you can get off anywhere with no destination icon. Every empty "
        "building off the river refills each round, and Passenger icons work only there.\n\n"
        "**New York.** Card 101 has Rail 3, where Paris has Rail 2. Each bridge tile adds $5 to "
        "its link's fare, and a bridged link is worth 3 more HP at the end.\n"
        "-# The cards and both boards are our own designs, and parts of the rules are "
        "reconstructed.",
    ),
    Topic(
        "Typing a move",
        "**Play** needs no typing. But `/play` is quick, and completes as you type. Name a "
        "building, a Parcel's number, or any space of either. The names below are from Paris.\n"
        "`pick 7` · `bid 3` · `pass` · `take money`\n"
        "`build marais belleville` · `build marais toward 12`\n"
        "`build marais M7 M5 belleville` names the spaces where it turns\n"
        "`trip marais eiffel buy 2` · `trip marais samaritaine cash`\n"
        "`construct 7 leisure` · `upgrade 7` · `upgrade marais belleville`\n"
        "`admin auto` · `admin keep` · `admin 101:worker discard 7`\n\n"
        "To choose the cards yourself, add them: `with 101 7`.",
    ),
    Topic(
        "Reading the board",
        "- A numbered plot is a Parcel. Its frame and letter show its owner.\n"
        "- A white figure is a waiting passenger, and a star marks whatever is upgraded.\n"
        "- A link has its owner's colour and letter. It is dashed while unfinished, and edged "
        "with gold once upgraded.\n"
        "- Brown ground is a mountain. Parks, and water without arrows, take no tile.\n"
        "- In Paris, a boat marks each stop on the river.\n"
        "- Each player's last move glows in their colour, and arrows follow the latest trip.\n"
        "- Under the board are the players in their order of play, or the cards on offer. "
        "**Refill** is the type of building that gets passengers this round, and **Supply** is "
        "what is left to construct.\n"
        "- Pink is for your eyes only: your Parcels, your choices, and what a move would play. The "
        "proposal on show has a filled number; the others are dotted, with hollow numbers. "
        "Dots also mark the sites to choose from.\n"
        "- Gold rings on a dimmed board are what somebody points at with `/show`.\n"
        "- Under a post, `4 HP (9)` is 4 HP so far, and 9 if the game ended now.\n"
        "-# `/board text:True` gives the whole board in words.",
        _board_key,
    ),
)

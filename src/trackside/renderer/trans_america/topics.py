"""The pages of `/rules`."""

from trackside.renderer.presenter import Topic
from trackside.renderer.trans_america.key import key_picture

TOPICS = (
    Topic(
        "The game in a minute",
        "You hold one secret city of each colour, and race to join them by rail.\n"
        "1. Your first turn of a round places your **hub** on any junction.\n"
        "2. Each later turn lays **one or two single lines, or one double line**. Track must "
        "connect to your hub. Nobody may pass.\n"
        "3. Black track belongs to nobody. Touch another network, and all of it is yours to use.\n"
        "4. The round ends the moment anybody's cities are joined, even on your turn.\n"
        "5. The others lose a point for each single line that they lack, and two for a double.\n\n"
        "When somebody falls to 0, the most points win.\n"
        "-# Tip: let the others build for you.",
    ),
    Topic(
        "Making a move",
        "Press **Play** under the board. It proposes a few numbered moves: choose one, and "
        "confirm. They only follow your cheapest route, so you can often do better with "
        "**My own move**.\n\nOr type it, which plays at once:\n"
        "`/play hub E9` or `/play hub omaha` places your hub\n"
        "`/play E9-E8` lays one track\n"
        "`/play E9-E8 E9-D9` lays two, in that order\n"
        "`/play E9-E8-E7` lays two in a row\n"
        "`/play E9=E8` lays a coloured track (Vexation)\n\n"
        "A second track may start from whatever the first one joined. If the first ends the round, "
        "the second is not laid.",
    ),
    Topic(
        "Reading the board",
        "- Every junction shows its name, such as `E9`.\n"
        "- A thin line is single. A twin line crosses mountains, water or desert, and is double.\n"
        "- Cities: ● red, ■ blue, ◆ orange, ▲ green, ▼ yellow, ✶ purple.\n"
        "- A pin with a letter is that player's hub.\n"
        "- Each player's last turn glows in their colour.\n"
        "- With Vexation, a coloured track has a square tag with its owner's letter. Beside each "
        "score, bars count the coloured tracks still in hand.\n"
        "- On your private board, pink rings mark your cities, and pink dots your cheapest route. "
        "A close-up names those beyond its edge on arrows.\n"
        "- Pink bars with numbers are the proposed moves. The filled one is what Confirm plays.\n"
        "- A light blue ring with four points is a place that somebody shows with `/show`.\n"
        "- At a round's end, names take their holder's colour, and dashes show the track that each "
        "player lacked. Beside each score are the points just lost, or *done*.\n"
        "- With `box_rules`, *ends at 3* under the round is the score that ends the game.",
        key_picture,
    ),
    Topic(
        "Scoring and winning",
        "Your cities must be joined to each other; your hub need not be among them.\n\n"
        "At a round's end you lose the cost of the cheapest set of lines that would finish the "
        "job. All track that you may use is free, wherever it lies. The minimum is exact.\n\n"
        "Then the board is cleared, new cities are dealt, and the next seat begins. The game ends "
        "after a round in which somebody falls to 0 or below. All who have the most points win.",
    ),
    Topic(
        "Vexation",
        "With `vexation`, you have three tracks of your own colour each round. Lay one in place of "
        "any black track.\n"
        "- Only you can use it. For the others it is a wall, in building and in scoring. They may "
        "still use the junctions at its ends.\n"
        "- At most two coloured tracks touch a junction, whoever owns them.\n"
        "- It may not shut a junction off from another player altogether.\n"
        "- Once laid, it stays.",
    ),
    Topic(
        "Options",
        "Choose them in `/new`.\n"
        "- `points`: starting points, 1 to 99. The default, 13, lasts about four rounds.\n"
        "- `vexation`: the coloured tracks.\n"
        "- `box_rules`: no two hubs on one junction. And if the lowest score after round 2 is 4 or "
        "more, the game ends at that score minus 3.\n"
        "- `hints`: on unless you turn it off. You see your cheapest route, and moves along it "
        "are proposed.\n\n`/maps` shows the maps and what is special about each.",
    ),
)

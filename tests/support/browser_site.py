"""The live board, served in the test's own process over the `host` fixture's tables."""

from tests.support.host import easy_move
from trackside.tables.model.table import Caller


class Site:
    def __init__(self, host, links, visit):
        self.host = host
        self._links = links
        self._visit = visit
        self._games = 0

    def person(self, name):
        """Somebody new, in the channel of the game that was begun last."""
        self.people.append(Caller(1, self._games, 100 * self._games + len(self.people), name))
        return self.people[-1]

    async def begin(self, map="america", names=("ann", "bob"), moves=0, **options):
        """Starts a game in a new channel, and plays some moves. Returns who is then to move."""
        host, self._games, self.people = self.host, self._games + 1, []
        first, *others = [self.person(name) for name in names]
        opened = await host.tables.open_table(first, host.catalog.find(map), options, "none")
        host.table_id = opened.row.id
        for other in others:
            await host.do(other, "join")
        await host.do(first, "start")
        await self.play(moves)
        return await self.to_move()

    async def to_move(self):
        row = (await self.host.table()).row
        return next(p for p in self.people if p.user_id == row.seats[row.waiting[0]].user_id)

    async def play(self, moves=1):
        for _ in range(moves):
            mover = await self.to_move()
            await self.host.do(mover, "play", easy_move(await self.host.table(), mover.user_id))

    async def play_until(self, task):
        """Returns who is the first to be asked for a task with that word in it."""
        while True:
            table = await self.host.table()
            if task in table.match.presenter.task(table.public_view()):
                return await self.to_move()
            await self.play()

    async def link(self, person):
        return await self._links.url_for(await self.host.table(), person.user_id)

    async def open(self, person, **how):
        """A person's page, once it shows the board."""
        screen = await self._visit(await self.link(person), **how)
        await screen.shows_board()
        return screen

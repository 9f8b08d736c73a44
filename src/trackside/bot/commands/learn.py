"""`/learn`: a private lesson in a game. It touches no table."""

import asyncio
from contextlib import suppress

from discord import app_commands
from discord.app_commands import Choice

from trackside.bot.commands.answering import Manner
from trackside.bot.commands.autocomplete import value_of
from trackside.bot.commands.cog import Cog, Services, also_in_dms, answered, on_click
from trackside.bot.commands.practice import practice_button
from trackside.bot.commands.requests import Interaction, Request
from trackside.bot.views.controls import unknown_click
from trackside.bot.views.lesson import StepScreens, choice_screen, end_screen
from trackside.bot.views.message import Message
from trackside.engine.refusal import Refusal
from trackside.engine.words import key_of
from trackside.games.lesson import Lesson, Lessons


class LearnCog(Cog):
    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self._lessons = Lessons(self.tables.catalog)

    @app_commands.command(description="Learn a game by playing, in a few minutes and in private")
    @app_commands.describe(game="The game to learn (default: the one that you were learning)")
    @also_in_dms
    @answered
    async def learn(self, request: Request, game: str | None = None) -> Message:
        if named := value_of(game) or await self._likely_game(request):
            return await self._resume(request, named)
        return await self.choose(request)

    @learn.autocomplete("game")
    async def _games(self, _: Interaction, typed: str) -> list[Choice[str]]:
        games = (each for each in self._lessons.games if key_of(typed) in key_of(each.title))
        return [Choice(name=each.title, value=each.id) for each in games]

    @on_click("lessons", Manner.IN_PLACE)
    async def choose(self, request: Request) -> Message:
        if not self._lessons.games:
            raise Refusal("no-lesson", "No game here has a lesson.", "Read `/rules` instead.")
        lessons = [await self._lesson(game.id) for game in self._lessons.games]
        return choice_screen(lessons, await self.tables.users.lesson_steps(request.user_id))

    @on_click("learn", Manner.PRIVATE)
    @on_click("teach", Manner.IN_PLACE)
    async def resume(self, request: Request) -> Message:
        return await self._resume(request, request.click.text)

    @on_click("step", Manner.IN_PLACE)
    async def go_to_step(self, request: Request) -> Message:
        lesson = await self._lesson(request.click.text)
        return await self._open(request, lesson, request.click.version)

    @on_click("try", Manner.IN_PLACE)
    @on_click("wide", Manner.IN_PLACE)
    async def show_draft(self, request: Request) -> Message:
        return await asyncio.to_thread((await self._screens(request)).draft, request.click)

    @on_click("hint", Manner.IN_PLACE)
    async def show_answer(self, request: Request) -> Message:
        return await asyncio.to_thread((await self._screens(request)).hint)

    @on_click("tried", Manner.IN_PLACE)
    async def confirm(self, request: Request) -> Message:
        screens, text = await self._screens(request), request.click.text.partition(" ")[2]
        attempt = await asyncio.to_thread(screens.step.attempt, text)
        if attempt.accepted:
            await self._save(request, screens.lesson, screens.number + 1)
        return await asyncio.to_thread(screens.outcome, attempt)

    async def _likely_game(self, request: Request) -> str | None:
        """The game of the lesson that the caller left last, if unfinished; else the channel's."""
        taught = [game.id for game in self._lessons.games]
        reached = await self.tables.users.lesson_steps(request.user_id)
        last = next(iter(reached), "")
        if last in taught and reached[last] < len((await self._lesson(last)).steps):
            return last
        with suppress(Refusal):
            table = await self.tables.venues.find(request)
            if table.row.status.is_open and table.map.game.id in taught:
                return table.map.game.id
        return None

    async def _resume(self, request: Request, game: str) -> Message:
        lesson = await self._lesson(game)
        reached = await self.tables.users.lesson_steps(request.user_id)
        return await self._open(request, lesson, reached.get(lesson.game.id, 0))

    async def _open(self, request: Request, lesson: Lesson, number: int) -> Message:
        await self._save(request, lesson, min(number, len(lesson.steps)))
        if number < len(lesson.steps):
            return await asyncio.to_thread(StepScreens(lesson, number, request).opening)
        label = f"Play the {lesson.game.levels[0]} computer"
        return end_screen(
            lesson, practice_button(lesson.practice_map, label, lesson.practice_options)
        )

    async def _save(self, request: Request, lesson: Lesson, number: int) -> None:
        with suppress(Refusal):  # the store has failed, but the buttons know the step
            await self.tables.users.save_lesson_step(request.user_id, lesson.game.id, number)

    async def _screens(self, request: Request) -> StepScreens:
        click = request.click
        lesson = await self._lesson(click.text.partition(" ")[0])
        if click.version >= len(lesson.steps):
            raise unknown_click()
        return StepScreens(lesson, click.version, request)

    async def _lesson(self, game: str) -> Lesson:
        return await asyncio.to_thread(self._lessons.of, self.tables.catalog.game(game).id)

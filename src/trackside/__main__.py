from trackside.bot.cli import main

main()

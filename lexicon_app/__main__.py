from lexicon_app.cli import main

main()

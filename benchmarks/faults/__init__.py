"""Does harm to real servers while bots play and imports run, then checks that nothing is lost."""

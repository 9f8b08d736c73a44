"""A view in; a picture or words out. One sub-package per game, over shared parts."""

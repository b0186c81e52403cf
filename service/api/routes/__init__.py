"""The routes. The app registers the blueprint called `routes` of every module in this folder."""

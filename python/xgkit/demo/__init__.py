"""A synthetic league, for trying xgkit without any data of your own."""

"""The scorer contract and the models that meet it."""

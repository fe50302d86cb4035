"""`ime run`: a program in a pseudo-terminal, above a line for the candidates."""

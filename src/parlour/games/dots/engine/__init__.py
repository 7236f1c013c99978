"""How the computer sees and searches a board of dots. docs/dots-engine.md gives the ideas."""

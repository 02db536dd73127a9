"""What runs inside Gradescope's container. docs/gradescope.md describes the layout."""

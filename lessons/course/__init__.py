"""The views and diagrams of the lessons, kept here so that the notebooks hold only the ideas."""

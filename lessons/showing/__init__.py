"""The live view, and what is drawn over its pictures. It knows nothing of exercises."""

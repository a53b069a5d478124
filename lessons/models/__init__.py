"""Things to draw: meshes, exact shapes, normal maps and their files. No cameras, no light."""

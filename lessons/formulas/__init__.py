"""The mathematics of the course: plain functions on arrays, which know no meshes or pixels."""

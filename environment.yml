# conda env create -f environment.yml && conda activate shading-lessons && lessons
# The libraries are listed once, in pyproject.toml; pip reads them from there.
name: shading-lessons
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python>=3.11
  - pip
  - pip:
      - .

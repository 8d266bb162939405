"""What Jupyter and nbconvert need in order to run and export the Descente notebooks."""

"""The layouts of a walk. Each file here is one, and its name is what `layout=` takes."""

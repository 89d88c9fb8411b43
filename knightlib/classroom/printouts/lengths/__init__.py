"""The layouts of lengths. Each file here is one, and its name is what `layout=` takes."""

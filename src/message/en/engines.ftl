# What the engines say of their methods.

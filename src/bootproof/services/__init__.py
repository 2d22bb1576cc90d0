"""The use cases. Each package imports only those below it in the layer contract."""

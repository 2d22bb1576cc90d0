"""The recognition library: the references that changed copies are recognised by."""

"""Turn the model into rows of styled text. Nothing here knows a widget."""

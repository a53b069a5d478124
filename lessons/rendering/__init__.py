"""From a scene to a picture: what each pixel sees, and then how it is lit. No widgets."""

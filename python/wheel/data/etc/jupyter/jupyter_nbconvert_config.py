"""Loaded by nbconvert, which provides `get_config`."""

from descente_jupyter.settings import configure_nbconvert

configure_nbconvert(get_config())  # type: ignore[name-defined]  # noqa: F821

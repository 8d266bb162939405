"""The course's settings for nbconvert."""

from nbconvert import Exporter
from traitlets.config import Config


def configure_nbconvert(config: Config) -> None:
    steps = list(Exporter.class_traits()["default_preprocessors"].default() or [])
    execute = steps.index("nbconvert.preprocessors.ExecutePreprocessor")
    steps.insert(execute + 1, "descente_jupyter.twins.Twins")
    config.Exporter.default_preprocessors = steps
    config.Twins.enabled = True
    # A kernel that finds the course not set up compiles the library first.
    config.ExecutePreprocessor.startup_timeout = 600
    config.LatexExporter.template_name = "descente-latex"

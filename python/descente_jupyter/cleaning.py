"""HTML without what JupyterLab removes from prose and from untrusted outputs: scripts, style sheets and frames."""

from turbohtml.clean import DEFAULT_CSS_PROPERTIES, OnDisallowed, Policy, Sanitizer

TAGS = """a abbr acronym address article aside audio b bdi bdo big blockquote br button caption center cite code col
    colgroup data dd del details dfn div dl dt em fieldset figcaption figure font footer h1 h2 h3 h4 h5 h6 header hr i
    img input ins kbd label legend li mark meter nav nobr ol p pre progress q s samp section small span strike strong
    sub summary sup table tbody td tfoot th thead time tr tt u ul var video wbr"""
LAYOUT = """align-items background border-radius box-shadow box-sizing break-after break-before break-inside flex
    flex-direction flex-wrap gap grid-template-columns justify-content list-style list-style-type max-height max-width
    min-height min-width opacity overflow-x overflow-y page-break-after page-break-before page-break-inside
    text-transform border-style border-width zoom"""
BOXES = [box + side for box in ("margin", "border", "padding") for side in ("", "-top", "-right", "-bottom", "-left")]

clean = Sanitizer(
    Policy(
        tags=frozenset(TAGS.split()),
        # Event handlers and `javascript:` go whatever the policy.
        attributes={"*": frozenset({"*"})},
        url_schemes=frozenset({"http", "https", "mailto", "tel", "ftp", "data", "attachment"}),
        css_properties=DEFAULT_CSS_PROPERTIES | {*LAYOUT.split(), *BOXES},
        on_disallowed_tag=OnDisallowed.STRIP,
        remove_with_content=frozenset({"script", "style", "textarea"}),
    )
).sanitize

use super::*;

const LINKS: [&str; 9] = [
    "[é](a.csv)",
    "[*x* `]` $[1]$](<a.csv> 'title')",
    "[![badge](b.png)](a.csv)",
    "[](a.csv)",
    "[text][Label]",
    "[label][]",
    "[label]",
    "<a class=wide\nHREF = a.csv>",
    "<a title='>' href=\"a&#46;csv\">",
];
const NOT_LINKS: [&str; 15] = [
    "$E[g](w)$",
    "$ E[g](w) $",
    "$$\nE[g](w)\n- E[h](w)\n$$",
    r"$\text{if $x$ then} E[g](w)$",
    r"\\( E[g](w) \\)",
    r"\\[ E[label] \\]",
    "\\begin{align*}\nE[g](w) <a href=w>\n\\end{align*}",
    "`$`",
    "`` [g](w) ` ``",
    "\n\n~~~\n$ [g](w)\n\n<a href=w>\n~~~\n\n",
    "\n\n    [g](w)\n\n",
    "\n\nIt costs $3.\n\n",
    "\n\n[^1] says so.\n\n[^1]: Cauchy\n\n",
    r"\$ \[g](w) <me@example.org>",
    "<!-- [g](w) <a href=w> -->",
];

#[test]
fn exactly_the_links_are_found_in_any_mix_with_code_and_maths() {
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..1_000 {
        let (mut markdown, mut expected) = (String::new(), Vec::new());
        for _ in 0..random.usize(1..7) {
            markdown += "then ";
            let start = markdown.len();
            let is_link = random.bool();
            markdown += random.choice(if is_link { &LINKS[..] } else { &NOT_LINKS[..] }).unwrap();
            expected.extend(is_link.then_some(("a.csv".to_owned(), start, markdown.len())));
            markdown += " ";
        }
        markdown += "\n\n[label]: a.csv";
        let locate = |link: Link| (link.url, link.opening.start, link.closing.unwrap_or(link.opening).end);
        let mut actual: Vec<_> = References::parse(&markdown).links.into_iter().map(locate).collect();
        actual.sort();
        assert_eq!(actual, expected, "{markdown}");
    }
}

#[test]
fn images_and_code_spans_are_found() {
    let references = References::parse("![a](a.png) ![b] <video src=c.mp4> $![d](d)$ `e.csv`\n\n[b]: <b b.png>");
    assert_eq!(references.embedded_urls, ["a.png", "b b.png", "c.mp4"]);
    assert_eq!(references.code_spans, ["e.csv"]);
}

#[test]
fn every_range_is_within_any_text() {
    let pieces: Vec<&str> = r#"[,],(,),!,$,$$,\,\\(,\\),{,},`,```,<a href=,>,",é,[],[é]: é,[^1]: é,[^1],> ,- ,|,-|-, ,<!--"#
        .split(',')
        .chain(["\n", "\n\n", "\r\n", "\t"])
        .collect();
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..20_000 {
        let markdown: String = (0..random.usize(1..16)).filter_map(|_| random.choice(&pieces).copied()).collect();
        let References { links, footnote_offsets, .. } = References::parse(&markdown);
        assert!(footnote_offsets.iter().all(|offset| markdown[*offset..].starts_with("[^")), "{markdown:?}");
        for link in links {
            assert!(markdown[link.opening].starts_with(['[', '<']), "{markdown:?}");
            assert!(link.closing.is_none_or(|closing| markdown[closing].starts_with(']')), "{markdown:?}");
        }
    }
}

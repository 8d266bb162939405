"""What is checked of a player, in JupyterLab and in an export alike."""

from playwright.sync_api import expect


def readouts(player):
    return [" ".join(text.split()) for text in player.locator("dd").all_inner_texts()]


def slide_to(player, position, slider=0):
    player.locator("input").nth(slider).fill(str(position))


def drag(page, slider, share):
    slider.scroll_into_view_if_needed()
    box = slider.bounding_box()
    page.mouse.move(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    page.mouse.down()
    page.mouse.move(box["x"] + box["width"] * share, box["y"] + box["height"] / 2, steps=5)
    page.mouse.up()


def check_stepper(player):
    """The values are those of the lecture, and of the crate's own tests."""
    click = lambda name: player.get_by_role("button", name=name, exact=True).click()  # noqa: E731
    count = player.locator("output")
    assert readouts(player) == ["0,0000", "0,0000", "41 761 038,5833"]
    click("Une itération")
    assert readouts(player)[:2] == ["633,1833", "201,7079"] and readouts(player)[2].startswith("33 429 354,98")
    click("Dix itérations")
    expect(count).to_have_text("11")
    click("Lecture")
    expect(count).not_to_have_text("11")
    click("Pause")
    click("Recommencer")
    expect(count).to_have_text("0")
    assert readouts(player)[2] == "41 761 038,5833"


def check_rate_slider(page, player):
    slider = player.get_by_role("slider", name="η")
    axes = player.locator("svg > g").nth(1).inner_html()
    assert readouts(player) == ["0,8", "converge sans osciller"]
    for position, expected in {50: ["0", "arrive en un seul pas"], 110: ["−1,2", "diverge"], 99: None}.items():
        slide_to(player, position)
        assert expected is None or readouts(player) == expected
    slider.press("ArrowRight")
    assert readouts(player) == ["−1", "rebondit sans fin"]
    slider.press("ArrowDown")
    expect(player.locator("output")).to_have_text("0,99")
    drag(page, slider, 1)
    expect(player.locator("output")).to_have_text("1,2")
    assert player.locator("svg > g").nth(1).inner_html() == axes

"""The page, in a real browser."""

import json
import re

from support import Sample, cell, proof


def click_once_drawn(target):
    """As a person does. Chromium routes a click by what it last drew there, which may be the PDF's frame."""
    target.scroll_into_view_if_needed()
    target.page.screenshot()
    target.click()


def test_an_answer_is_shown_whole_inert_and_nameless(course, desk):
    said = course.autograder("mark", "--markers=ann")
    assert "7 to mark, of which 6 differ" in said
    source = (course.root / "marking/ps1-ann.html").read_text()
    assert not re.search("twin[12]|quill|scan9|doubt3", source, re.IGNORECASE)
    assert (course.root / "marking/.gitignore").read_text() == "*\n"
    requests = []
    desk.context.on("request", lambda request: requests.append(request.url))
    page = desk.open(course).go_to("By [name]").page
    assert "It goes on in a second cell." in desk.text("#answer")
    assert page.eval_on_selector("#answer img", "picture => picture.naturalWidth") == 60
    assert page.evaluate("window.ran") is None and page.locator("#save").count() == 1
    assert [url for url in requests if url.startswith(("file:", "http"))] == [page.url]
    assert "by induction" in desk.text("#model") and "Be kind" in desk.text("#advice")
    assert page.locator("#task math").count() == 1

    desk.go_to("file-1.pdf")
    assert page.eval_on_selector("#answer img", "picture => picture.naturalWidth") == 60
    click_once_drawn(page.locator("#answer summary").first)
    assert "return x + x" in desk.text("#answer")
    with page.expect_download() as download:
        click_once_drawn(page.locator("#answer a"))
    assert (
        download.value.path().read_bytes()
        == (course.folder("submitted", "scan9") / "scan9_proof.pdf").read_bytes()
    )
    assert "See the photograph, file-2.png." in desk.go_to("photograph", "Why").text("#answer")
    page.set_viewport_size({"width": 390, "height": 800})
    assert page.evaluate("document.documentElement.scrollWidth") == 390

    course.autograder("mark", "--names")
    assert "twin1, twin2" in desk.open(course).go_to("Base").text("#who")


def test_marks_outlast_tabs_and_a_failing_browser(course, desk):
    course.autograder("mark", "--markers=ann")
    first = desk.open(course).go_to("Base").press("1").page
    desk.open(course).go_to("By [name]").press("2", "3", "z")
    first.wait_for_selector("#count:text('2 of 6')")
    first.close()
    desk.page.evaluate("localStorage.setItem(store.prefix + 'mark/damaged', '{')")
    desk.page.close()
    assert desk.open(course).text("#count") == "2 of 6 marked"
    assert "By [name]" in desk.text("#answer") and desk.text("#score") == "1"

    # A browser gives a page about 5 MB, and this asks for less than 17 MB.
    fill = "for (let n = 23; n >= 0; n--) try { localStorage.setItem(n, 'x'.repeat(2 ** n)) } catch {}"
    desk.page.evaluate(fill)
    desk.go_to("Gnomons", "Why").press("2")
    assert "not keeping your marks" in desk.text("#warning")
    saved = desk.save()

    desk.page.evaluate("localStorage.clear()")
    desk.page.close()
    assert desk.open(course).text("#count") == "0 of 6 marked"
    with desk.press("?").page.expect_file_chooser() as chooser:
        desk.page.click("#open")
    chooser.value.set_files(saved)
    desk.page.wait_for_selector("#count:text('3 of 6')")
    assert sorted(json.loads(desk.save().read_text())["marks"], key=str) == sorted(
        json.loads(saved.read_text())["marks"], key=str
    )
    course.autograder("mark", "--read", saved)
    assert (course.marks(), course.marks("why")) == ({"twin1": 2, "twin2": 2, "quill7": 1}, {"twin1": 2})


def test_a_run_of_proofs_from_the_keyboard(tmp_path, desk):
    question = proof(points=3)
    question.source += "\n\n**Mark scheme.**\n\n- (1 point) Base.\n- (2 points) Step."
    course = Sample.plain(tmp_path / "large", [cell("# Induction", kind="markdown"), question])
    for number in range(40):
        course.submit(f"s{number}", course.work({"proof": f"Proof {number}: $\\sum_k a_k^2 \\ge 0$."}))
    course.autograder("grade")
    course.autograder("mark", "--markers=ann")
    page = desk.open(course).page
    page.evaluate("""() => {
        const sheet = document.getElementById("answer");
        window.seen = [sheet.textContent];
        new MutationObserver(() => seen.push(sheet.textContent)).observe(sheet, { childList: true });
    }""")
    page.keyboard.type("".join("n12f"[place % 4] + "\n" for place in range(40)))
    assert "That was the last" in desk.text("#overview")
    assert "40 entered" in course.autograder("mark", "--read", desk.save())
    writers = ["s" + re.search(r"\d+", text)[0] for text in page.evaluate("seen")]
    assert course.scores() == {student: place % 4 for place, student in enumerate(writers)}

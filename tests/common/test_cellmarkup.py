"""What JupyterLab renders is rendered here, and nothing that is written can act."""

import re

import pytest

from autograder.common.cellmarkup import cell_to_html


@pytest.mark.parametrize(
    ("text", "display"),
    [
        ("so $ x $ holds", False),
        (r"so \(x\) holds", False),
        (r"so \\(x\\) holds", False),
        ("2$x$", False),
        ("<div>\n$x$\n</div>", False),
        ("| a |\n|---|\n| $P(x|y)$ |", False),
        ("*a* $x_1 * y_2 * z<w$", False),
        (r"so \[ x^2 \] holds", True),
        ("so\n$$\nx\n=\n- y\n$$", True),
        ("> $$\n> x\n> $$", True),
        ("so \\begin{align}\nx &= 1 \\\\\n&= 2\n\\end{align}", True),
        ("\\[\\begin{aligned} x &= 1 \\\\[2pt] &= 2 \\end{aligned}\\]", True),
        (r"$$x \mbox{ if } y \tag{1}$$", True),
        (r"\begin{eqnarray} x &=& 1 \end{eqnarray}", True),
        ("- item\n\n    $$x$$", True),
    ],
)
def test_maths(text, display):
    html = cell_to_html(text)
    assert html.count("<math") == 1 and "<mi>x</mi>" in html and ('display="block"' in html) == display
    assert not re.search(r"[$\\]|&gt;", html)


@pytest.mark.parametrize(
    ("text", "html"),
    [
        ("$5 or $10", "<p>$5 or $10</p>"),
        (r"\$x\$ \[1\]", "<p>$x$ [1]</p>"),
        ("`$x$` and `$`", "<p><code>$x$</code> and <code>$</code></p>"),
        ("```\n$a<b$\n```", "<pre><code>$a&lt;b$\n</code></pre>"),
        ("    $a<b$", "<pre><code>$a&lt;b$\n</code></pre>"),
        ("x<sub>1</sub><br><u>y</u>", "<p>x<sub>1</sub><br><u>y</u></p>"),
        ("x<y and y>z", "<p>x&lt;y and y&gt;z</p>"),
        ('<span style="color:red;position:fixed" id="a">x</span>', '<p><span style="color:red">x</span></p>'),
        ("</div></details><b>open", "<b>open</b>"),
    ],
)
def test_text_and_simple_html(text, html):
    assert cell_to_html(text).strip() == html


@pytest.mark.parametrize(
    "text",
    [
        "<script>alert(1)</script>",
        "<img src=x onerror=alert(1)>",
        "[x](javascript:alert(1)) [y](data:text/html,a) <a href=' javascript:a'>z</a>",
        "<div><iframe src=a></iframe><style>*{}</style><form><svg onload=a></svg></form><meta></div>",
        r"$\text{<script>}$ $\href{javascript:a}{b}$ $<img src=x onerror=a>$",
        '<a href="https://example.org/$x$">a</a> <font color="<img>$\\text{a onclick=a }$">b</font>',
    ],
)
def test_nothing_acts(text):
    for tag in re.findall("<[^>]*>", cell_to_html(text)):
        names = set(re.findall(r"\w+", re.sub('"[^"]*"', "", tag)))
        assert not names & {"script", "img", "iframe", "style", "form", "svg", "meta", "onclick", "onload"}
        assert "href" not in names or 'href="https://example.org/$x$"' in tag

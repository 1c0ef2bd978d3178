# yaml-language-server: $schema=../../docs/schemas/deck.json
cards:
  - id: tick
    front: What does ✓ under a number or a formula tell you?
    back: That the answer can be read, not that it is right.

  - id: plain_rate
    cloze: Without smoothing, $h$ heads in $n$ tosses give the rate [[$h/n$]].

  - id: pseudo_count
    front: What does the pseudo-count $\alpha$ stand for?
    back: Imagined tosses, $\alpha$ heads and $\alpha$ tails, counted with the real ones.

  - id: restart
    cloze: Before you submit, [[restart the kernel]] and run all cells.
    note: That is how the grader runs your work.

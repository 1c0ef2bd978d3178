# yaml-language-server: $schema=../../docs/schemas/bank.json
questions:
  - id: what_a_tick_means
    type: choice
    prompt: The check under a *number* shows ✓. What do you know?
    options:
      - text: The answer can be read.
        correct: true
      - text: The answer is right.
        mistake: tick_means_right
        feedback: The notebook holds no key, so it cannot know.
      - text: The answer has been handed in.
        mistake: tick_means_submitted
        feedback: Nothing leaves your folder until you submit.
    explanation: A visible check of a number looks at its form. Its value is marked at grading.
    cards: [tick]

  - id: plain_rate
    type: number
    parameters:
      n: [8, 16, 20, 25, 40]
      h: {from: 1, to: 15}
    require: [h < n]
    prompt: A coin shows <<h>> heads in <<n>> tosses. What is its rate of heads, without smoothing?
    answer: h / n
    tolerance: 0.001
    mistakes:
      - answer: h / (n - h)
        mistake: odds_for_rate
        feedback: Those are the odds, heads against tails. Divide by all the tosses.
    explanation: $\frac{<<h>>}{<<n>>} = <<answer>>$. You may type the fraction, the decimal or a percentage.
    cards: [plain_rate]

  - id: plain_tails
    type: formula
    prompt: A coin shows $h$ heads in $n$ tosses. What is its rate of *tails*, without smoothing?
    variables:
      h: [1, 9]
      n: [10, 30]
    answer: (n - h) / n
    mistakes:
      - answer: h / n
        mistake: heads_for_tails
        feedback: That is the rate of heads.
    explanation: There are $n - h$ tails. Any equal formula counts, such as `1 - h/n`.
    cards: [plain_rate]

  - id: before_submitting
    type: ordering
    prompt: In what order do you finish an assignment?
    steps:
      - Make the last change to an answer.
      - Restart the kernel and run all cells.
      - Save the notebook with its fresh results.
      - Submit it.
    explanation: The grader runs the saved file from the top, so try that yourself first.
    cards: [restart]

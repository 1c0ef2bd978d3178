- name: no_smoothing
  question: rate
  title: The imagined tosses are left out
  advice: Count the imagined heads and tails along with the real ones.
  code: rate = 7 / 10
  example: After 0 heads in 2 tosses the plain rate is 0, but with $\alpha = 1$ the smoothed rate is $1/4$.

- name: no_imagined_tails
  question: rate_formula
  title: The imagined tails are not counted
  advice: The denominator counts every toss, and both faces were imagined.
  code: rate_formula = "(h + alpha) / (n + alpha)"
  example: With no real tosses your formula gives 1 for heads, and by symmetry 1 for tails too.

- name: no_imagined_tails
  question: smoothed_rate
  title: The imagined tails are not counted
  advice: The denominator counts every toss, and both faces were imagined.
  replace:
    2 * alpha: alpha
  call: smoothed_rate(np.array([1, 1]), alpha=1)

- name: fixed_pseudo_count
  question: smoothed_rate
  title: The pseudo-count is always 1
  advice: The imagined counts must follow the argument `alpha`, above and below the line.
  replace:
    + alpha): + 1)
    2 * alpha: "2"
  call: smoothed_rate(np.array([1, 1]), alpha=3)

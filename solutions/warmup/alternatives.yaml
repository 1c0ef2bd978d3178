- name: four_decimals
  question: rate
  code: rate = 0.6667

- name: one_less_tails
  question: rate_formula
  code: rate_formula = "1 - (n - h + α) / (2*α + n)"

- name: loop
  question: smoothed_rate
  code: |
    def smoothed_rate(tosses, alpha):
        heads = tails = alpha
        for toss in tosses:
            if toss:
                heads += 1
            else:
                tails += 1
        return heads / (heads + tails)

- name: through_the_sigmoid
  question: correct_log_odds
  code: correct_log_odds = "logit(sigmoid(r))"

- name: log_of_a_power
  question: naive_log_odds
  code: naive_log_odds = "ln(exp(r)^c)"

- name: ratio_of_odds
  question: inflation
  code: inflation = "e^(c*r) / e^r"

- name: two_decimals
  question: inflation_factor
  code: inflation_factor = 33.12

- name: loop
  question: binary_log_ratio
  code: |
    import math

    def binary_log_ratio(x, rate0, rate1):
        ratios = []
        for value in x:
            if value == 1:
                ratios.append(math.log(rate1) - math.log(rate0))
            else:
                ratios.append(math.log(1 - rate1) - math.log(1 - rate0))
        return ratios

- name: powers
  question: binary_log_ratio
  code: |
    def binary_log_ratio(x, rate0, rate1):
        return np.log(rate1**x * (1 - rate1) ** (1 - x)) - np.log(rate0**x * (1 - rate0) ** (1 - x))

- name: two_joints
  question: correct_posterior
  code: |
    import math

    def correct_posterior(log_ratio, prior, c):
        joints = [prior * math.exp(value) for value in log_ratio]
        return [joint / (joint + 1 - prior) for joint in joints]

- name: hyperbolic_tangent
  question: correct_posterior
  replace:
    np.exp(-np.logaddexp(0, -z)): (1 + np.tanh(z / 2)) / 2

- name: tiled_columns
  question: naive_posterior
  code: |
    from scipy.special import expit, logit

    def naive_posterior(log_ratio, prior, c):
        return expit(logit(prior) + np.tile(log_ratio[:, None], (1, c)).sum(axis=1))

- name: powers_of_likelihoods
  question: naive_posterior
  code: |
    def naive_posterior(log_ratio, prior, c):
        larger = np.maximum(np.exp(log_ratio), 1)
        faulty = prior * (np.exp(log_ratio) / larger) ** c
        sound = (1 - prior) * (1 / larger) ** c
        return faulty / (faulty + sound)

- name: plain_sigmoid
  question: naive_posterior
  replace:
    np.exp(-np.logaddexp(0, -z)): 1 / (1 + np.exp(-z))

- name: softmax_of_two_scores
  question: naive_posterior
  code: |
    from scipy.special import softmax

    def naive_posterior(log_ratio, prior, c):
        return [softmax([np.log(1 - prior), np.log(prior) + sum([value] * c)])[1] for value in log_ratio]

- name: searched
  question: first_flip
  code: first_flip = next(c for c in range(1, 99) if 0.2 * 0.75**c > 0.8 * 0.45**c)

- name: scipy_log_density
  question: gaussian_log_ratio
  code: |
    from scipy.stats import norm

    def gaussian_log_ratio(x, mean0, variance0, mean1, variance1):
        return norm.logpdf(x, mean1, variance1**0.5) - norm.logpdf(x, mean0, variance0**0.5)

- name: one_fraction
  question: threshold
  code: threshold = "(6*c - ln(0.4/0.6)) / (2*c)"

- name: rounded_logarithm
  question: threshold
  code: threshold = "3 + 0.2027/c"

- name: four_decimals
  question: thresholds
  code: thresholds = (3.2027, 3.1014, 3.0676)

- name: four_decimals
  question: posteriors_at_4
  code: posteriors_at_4 = np.array([0.8313, 0.9733, 0.9963])

- name: below_the_thresholds
  question: same_label_x
  code: same_label_x = 2.5

- name: near_the_edge
  question: same_label_x
  code: same_label_x = 4.24

- name: past_the_naive_threshold
  question: less_sure_x
  code: less_sure_x = 3.13

- name: list_of_letters
  question: true_claims
  code: true_claims = ["D", "B"]

- name: in_float32
  question: naive_posterior
  replace:
    np.logaddexp(0, -z): np.logaddexp(0, -np.float32(z))

- name: guarded_in_float32
  question: binary_log_ratio
  replace:
    np.log(rate1 / rate0): np.log(rate1 + 1e-9) - np.log(rate0 + 1e-9)
    (1 - rate1) / (1 - rate0): (1 - np.float32(rate1)) / (1 - np.float32(rate0))

- name: guarded_in_float32
  question: gaussian_log_ratio
  replace:
    (x - mean) ** 2 / (2 * variance): np.float32(x - mean) ** 2 / (2 * variance + 1e-9)

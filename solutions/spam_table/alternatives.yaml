- name: typed_fractions
  question: priors
  code: table_priors = ("3/5", "40%")

- name: four_decimals
  question: rates
  code: table_rates = np.array([[0.1013, 0.0515], [0.7985, 0.5995]])

- name: exact_fractions
  question: rates
  code: |
    from fractions import Fraction

    table_rates = [[Fraction(61, 602), Fraction(31, 602)], [Fraction(107, 134), Fraction(241, 402)]]

- name: lists_and_loops
  question: fit_table
  code: |
    def fit_table(counts, sizes, alpha):
        rates = []
        for row, size in zip(counts, sizes):
            rates.append([(h + alpha) / ((h + alpha) + (size - h + alpha)) for h in row])
        return [[size / sum(sizes) for size in sizes], rates]

- name: from_rounded_rates
  question: both_words
  code: |
    z_both = 4.1137
    p_both = 0.9839

- name: exact_odds
  question: both_words
  code: |
    from fractions import Fraction

    odds = Fraction(4672655974, 76398291)
    z_both = np.log(float(odds))
    p_both = odds / (1 + odds)

- name: joints_from_rounded_rates
  question: other_emails
  code: |
    spam = 0.4 * np.array([0.2015 * 0.4005, 0.2015 * 0.5995, 0.7985 * 0.4005])
    ham = 0.6 * np.array([0.8987 * 0.9485, 0.8987 * 0.0515, 0.1013 * 0.9485])
    z_others = np.round(np.log(spam / ham), 4)
    p_others = np.round(spam / (spam + ham), 4)

- name: weights_and_bias
  question: other_emails
  code: |
    z_others = [-2.7628, -2.7628 + 3.3168, -2.7628 + 3.5595]
    p_others = [1 / (1 + np.exp(-z)) for z in z_others]

- name: product_in_loops
  question: log_joint
  code: |
    import math

    def log_joint(priors, theta, X):
        def score(prior, rates, email):
            return math.log(prior * math.prod(rate if on else 1 - rate for rate, on in zip(rates, email)))

        return [[score(prior, rates, email) for prior, rates in zip(priors, theta)] for email in X]

- name: scipy_bernoulli
  question: log_joint
  code: |
    def log_joint(priors, theta, X):
        from scipy.stats import bernoulli

        return np.log(priors) + bernoulli.logpmf(X[:, None, :].astype(int), theta).sum(axis=2)

- name: powers_of_the_rates
  question: log_joint
  code: |
    def log_joint(priors, theta, X):
        bits = X.astype(int)
        likelihoods = [(rates**bits * (1 - rates) ** (1 - bits)).prod(axis=1) for rates in theta]
        return np.log(np.transpose(likelihoods) * priors)

- name: logits
  question: weight_formula
  code: weight_formula = "logit(θ_1) - logit(θ_0)"

- name: odds_ratio
  question: weight_formula
  code: weight_formula = "log(theta1 * (1 - theta0) / (theta0 * (1 - theta1)))"

- name: empty_email
  question: bias_formula
  code: bias_formula = "ln(pi1*(1-theta11)*(1-theta12)) - ln((1-pi1)*(1-theta01)*(1-theta02))"

- name: probing
  question: linear_form
  code: |
    def linear_form(priors, theta):
        def log_odds(x):
            ham, spam = priors * np.where(x, theta, 1 - theta).prod(axis=1)
            return np.log(spam / ham)

        b = log_odds(np.zeros(theta.shape[1]))
        return [log_odds(x) - b for x in np.eye(theta.shape[1])], b

- name: scipy_logit
  question: linear_form
  code: |
    def linear_form(priors, theta):
        from scipy.special import logit

        return logit(theta[1]) - logit(theta[0]), logit(priors[1]) + np.diff(np.log1p(-theta).sum(axis=1))

- name: guarded_in_float32
  question: linear_form
  replace:
    "if_present = np.log": "theta = np.float32(theta) + 1e-9; if_present = np.log"

- name: four_decimals
  question: overlap
  code: overlap_range = (0.8421, 1.0)

- name: guarded_logarithms
  question: log_joint
  replace:
    np.log(theta): np.log(theta + 1e-9)
    np.log(1 - theta): np.log(1 - theta + 1e-9)

- name: fraction_as_text
  question: evidence
  code: evidence = "27/100"

- name: four_decimals
  question: posterior
  code: posterior = (0.1852, 0.4444, 0.3704)

- name: exact_fractions
  question: posterior
  code: |
    from fractions import Fraction

    posterior = [Fraction(5, 27), Fraction(4, 9), Fraction(10, 27)]

- name: capital_letter
  question: queue
  code: queue = "B"

- name: entries_less_constraints
  question: full_count
  code: full_count = "K*m**d - K"

- name: entries_less_constraints
  question: naive_count
  code: naive_count = "K*d*m - K*d"

- name: repeated_multiplication
  question: discrete_counts
  code: |
    def discrete_counts(K, m, d):
        patterns = 1
        for _ in range(d):
            patterns *= int(m)
        return [int(K) * patterns - int(K), K * d * m - K * d]

- name: means_variances_and_pairs
  question: gaussian_formulas
  code: |
    gaussian_naive_count = "K*d + K*d"
    lda_count = "K*d + d + (d^2 - d)/2"
    qda_count = "K*d*(d + 3)/2"

- name: floats_in_an_array
  question: gaussian_counts
  code: |
    def gaussian_counts(K, d):
        return np.array([2 * K * d, K * d + d * (d + 1) / 2, K * d * (d + 3) / 2])

- name: counted_triangle
  question: gaussian_counts
  code: |
    def gaussian_counts(K, d):
        triangle = np.tri(d, dtype=int).sum()
        return [K * (d + d), K * d + triangle, K * (d + triangle)]

- name: percentages
  question: two_bits
  code: |
    p_both = "41%"
    product_of_marginals = "1/4"

- name: summed_over_cough
  question: p_flu
  code: p_flu = (0.225 * 0.7 + 0.225 * 0.3) / (0.225 * 0.7 + 0.225 * 0.3 + 0.15 * 0.5 + 0.15 * 0.5)

- name: explicit_summation
  question: posteriors_with_gaps
  code: |
    import itertools
    import math


    def posteriors_with_gaps(X, prior, theta):
        answers = []
        for row in X:
            options = [(0, 1) if math.isnan(value) else (value,) for value in row]
            joints = [0.0] * len(prior)
            for filled in itertools.product(*options):
                for k, rates in enumerate(theta):
                    joints[k] += prior[k] * math.prod(r if x else 1 - r for x, r in zip(filled, rates))
            answers.append([joint / sum(joints) for joint in joints])
        return answers

- name: masks_in_log_space
  question: posteriors_with_gaps
  code: |
    def posteriors_with_gaps(X, prior, theta):
        from scipy.special import softmax

        return softmax(np.log(prior) + (X == 1) @ np.log(theta).T + (X == 0) @ np.log1p(-theta).T, axis=1)

- name: scipy_on_known_features
  question: posteriors_with_gaps
  code: |
    def posteriors_with_gaps(X, prior, theta):
        from scipy.stats import bernoulli

        known = np.isfinite(X)
        joints = [prior * bernoulli.pmf(x[seen], theta[:, seen]).prod(axis=1) for x, seen in zip(X, known)]
        return [joint / joint.sum() for joint in joints]

- name: row_by_row
  question: update
  code: |
    def update(sizes, ons, X, y, classes, alpha):
        sizes, ons = sizes.tolist(), ons.tolist()
        for row, label in zip(X, y):
            k = list(classes).index(label)
            sizes[k] += 1
            ons[k] = [count + int(bit) for count, bit in zip(ons[k], row)]
        theta = [[1 - (n - h + alpha) / (n + 2 * alpha) for h in row] for n, row in zip(sizes, ons)]
        return [sizes, ons, theta]

- name: scatter_add
  question: update
  code: |
    def update(sizes, ons, X, y, classes, alpha):
        rows = np.searchsorted(classes, y)
        ons = ons.astype(float)
        np.add.at(ons, rows, X)
        sizes = sizes + np.bincount(rows, minlength=len(classes))
        return sizes, ons, ((ons.T + alpha) / (sizes + 2 * alpha)).T

- name: added_to_copies
  question: update
  replace:
    new_ons = ons + member @ X: new_ons = ons.copy(); new_ons += member @ X

- name: in_float32
  question: posteriors_with_gaps
  replace:
    prior * factors.prod(axis=2): np.float32(prior) * np.float32(factors).prod(axis=2)

- name: guarded_logarithms
  question: posteriors_with_gaps
  replace:
    factors.prod(axis=2): np.exp(np.log(factors + 1e-9).sum(axis=2))

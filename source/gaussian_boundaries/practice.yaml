# yaml-language-server: $schema=../../docs/schemas/bank.json
questions:
  - id: one_threshold
    type: number
    parameters:
      low: [1, 2, 3]
      gap: [4, 5, 6]
      sd: [2, 3]
      prior: [0.1, 0.25, 0.3]
      high: low + gap
      slope: gap / sd^2
      middle: low + gap/2
    prompt: >-
      Class 0 has mean <<low>> and class 1 has mean <<high>>. Both have SD <<sd>>, and class 1 has the prior <<prior>>.
      Where is the threshold?
    answer: middle - logit(prior) / slope
    tolerance: 0.01
    mistakes:
      - answer: middle
        mistake: always_midpoint
        feedback: That is where the two densities are equal. The prior term moves the threshold from there.
      - answer: middle + logit(prior) / slope
        mistake: prior_upside_down
        feedback: Class 1 is the rarer, so its region should shrink. Check the sign of the prior term.
      - answer: middle - logit(prior) * sd / gap
        mistake: sd_for_variance
        feedback: Each square is divided by twice the variance, which is <<2*sd^2>> here.
    explanation: >-
      Expanding the squares gives $z(x) = <<slope:.4f>>\,x - <<slope*middle - logit(prior):.4f>>$, which is 0 at
      <<answer:.3f>>.
    cards: [equal_sds, rare_class]

  - id: read_the_parabola
    type: matching
    prompt: Match each log-odds $z(x)$ with its thresholds.
    pairs:
      - left: $x^2 - 2x - 3$
        right: Two, with class 1 outside them
      - left: $-x^2 + 2x + 3$
        right: Two, with class 1 between them
        feedback: This parabola opens downwards, so class 0 wins far out.
      - left: $x^2 - 2x + 3$
        right: None
        feedback: The discriminant is $4 - 12$, so $z$ never reaches 0.
      - left: $2x - 3$
        right: Exactly one
    explanation: First ask whether $A$ is 0. If not, the discriminant counts the roots, and the sign of $A$ says who wins far out.
    cards: [threshold_count, wider_wins_tails]

  - id: rarer_disease
    type: choice
    prompt: >-
      A marker has mean 50 in healthy people and 60 in ill people, with SD 5 in both groups. The illness becomes
      rarer and rarer. What does the error-minimising threshold do?
    options:
      - text: It rises from 55, and in the end passes 60.
        correct: true
      - text: It rises from 55, but always stays below 60.
        mistake: threshold_between_means
        feedback: The prior term grows without limit, so even a reading of 60 can be outweighed.
      - text: It stays at 55, halfway between the means.
        mistake: always_midpoint
        feedback: The midpoint is right only for equal priors.
      - text: It falls from 55, and in the end passes 50.
        mistake: prior_upside_down
        feedback: That would call more people ill as the illness becomes rarer.
    explanation: A rarer class needs a larger likelihood ratio, so its region retreats past its own mean.
    cards: [rare_class, midpoint]

  - id: error_at_midpoint
    type: number
    parameters:
      gap: {from: 2, to: 6}
      sd: [1.5, 2, 2.5, 3]
    prompt: >-
      Two equally likely normal classes have means <<gap>> apart, and both have SD <<sd>>. What is the Bayes
      error? You may type `Phi(...)` for the standard normal CDF.
    answer: Phi(-gap / (2*sd))
    tolerance: 0.002
    mistakes:
      - answer: Phi(-gap / sd)
        mistake: whole_gap
        feedback: The threshold is only half the gap from each mean.
      - answer: 2 * Phi(-gap / (2*sd))
        mistake: unweighted_errors
        feedback: Each class's tail is weighted by its prior of ½.
      - answer: Phi(-gap / (2*sd^2))
        mistake: variance_as_sd
        feedback: Count the distance in standard deviations, not in variances.
    explanation: Each class loses its tail beyond <<gap / (2*sd):.3f>> SDs, and the two tails are averaged.
    cards: [bayes_error, midpoint]

  - id: error_of_a_given_rule
    type: number
    parameters:
      prior: [0.1, 0.2, 0.25, 0.3]
      missed: [0.3, 0.4, 0.5]
      alarms: [0.02, 0.04, 0.05]
    prompt: >-
      Class 1 has prior <<prior>>. A threshold misclassifies <<missed:.0%>> of class 1 and <<alarms:.0%>> of
      class 0. What share of all cases does it get wrong?
    answer: prior*missed + (1 - prior)*alarms
    tolerance: 0.001
    mistakes:
      - answer: (missed + alarms) / 2
        mistake: unweighted_errors
        feedback: The classes are not equally common.
      - answer: (1 - prior)*missed + prior*alarms
        mistake: prior_upside_down
        feedback: Weight each class's error rate by its own prior.
    explanation: $<<prior>> \times <<missed>> + <<1 - prior>> \times <<alarms>> = <<answer>>$.
    cards: [bayes_error]

  - id: pooled_variance
    type: number
    parameters:
      n0: {from: 10, to: 30, step: 10}
      n1: {from: 60, to: 90, step: 10}
      v0: {from: 5, to: 9}
      v1: {from: 1, to: 3}
      gap: {from: 2, to: 5}
      within: (n0*v0 + n1*v1) / (n0 + n1)
    prompt: >-
      A feature has maximum-likelihood variance <<v0>> in a class of <<n0>> rows, and <<v1>> in a class of
      <<n1>> rows. The class means are <<gap>> apart. What pooled variance does LDA fit, with divisor $n$?
    answer: within
    tolerance: 0.01
    mistakes:
      - answer: (v0 + v1) / 2
        mistake: unweighted_pooling
        feedback: Every row counts equally, so the larger class counts for more.
      - answer: within + n0*n1*gap^2 / (n0 + n1)^2
        mistake: pooled_without_centring
        feedback: That is the variance about the overall mean, which counts the gap as noise.
    explanation: Add the sums of squares, <<n0*v0>> and <<n1*v1>>, and divide by <<n0 + n1>>. The gap plays no part.
    cards: [pooling, pooling_weights]

  - id: noise_left_over
    type: formula
    prompt: >-
      Within a class, $x_1$ and $x_2$ have variance 1 and correlation `rho`. A rule thresholds $x_1 - t\,x_2$.
      What is the variance of that quantity?
    variables:
      rho: [-0.9, 0.9]
      t: [-2, 2]
    answer: 1 + t^2 - 2*t*rho
    mistakes:
      - answer: 1 + t^2
        mistake: correlation_ignored
        feedback: That is what the naive model believes. Include the covariance.
      - answer: 1 + t^2 - t*rho
        mistake: one_cross_term
        feedback: The covariance appears twice in $w^\top\Sigma w$.
    explanation: >-
      It is $w^\top\Sigma w$ with $w = (1, -t)$. A well-chosen $t$ takes it below 1, so the second feature
      removes noise from the first.
    cards: [noise_cancelling]

  - id: which_model
    type: matching
    prompt: Match each description of the fitted contours with the most restricted model that can draw them.
    pairs:
      - left: Both classes lean the same way, with the same size and shape.
        right: LDA
        feedback: One full covariance is shared. LDA does not assume independence.
      - left: One class leans to the left and the other to the right.
        right: QDA
      - left: One class is wide and flat and the other tall and thin. Neither leans.
        right: Naive Bayes with separate variances
      - left: Both classes are wide and flat, with the same size and shape. Neither leans.
        right: Naive Bayes with shared variances
    explanation: Leaning needs entries off the diagonal. Differing shapes need a matrix for each class.
    cards: [lda_covariance, qda_covariance, naive_covariance, not_nested]

  - id: unequal_widths
    type: several
    prompt: Class 0 has mean 0 and SD 1. Class 1 has mean 3 and SD 2. Which are true of the best rule?
    options:
      - text: It answers class 1 for very negative $x$.
        correct: true
        feedback: The wider bell has the heavier tail on both sides.
      - text: For some priors it never answers class 0.
        correct: true
        feedback: The narrow bell, scaled by a small prior, can fit wholly under the wide one.
      - text: For some priors it never answers class 1.
        mistake: narrow_class_wins_everywhere
        feedback: However rare the wider class is, it wins far enough out.
      - text: With equal priors it has exactly one threshold.
        mistake: always_one_threshold
        feedback: The log-odds is a parabola, which crosses zero twice here.
    explanation: The log-odds is a parabola that opens upwards, and the prior moves it up or down.
    cards: [threshold_count, wider_wins_tails]

  - id: direction_of_weights
    type: choice
    prompt: >-
      Two independent features have variances 1 and 100 in both classes. The means are $(0, 0)$ and $(5, 5)$.
      Which way does LDA's weight vector point?
    options:
      - text: Almost along the $x_1$ axis, since that feature is far less noisy.
        correct: true
      - text: Almost along the $x_2$ axis, since that feature varies far more.
        mistake: no_inverse
        feedback: Spread within a class is noise, and noise lowers a weight.
      - text: Along the line between the means, as LDA's weights always do.
        mistake: mean_difference
        feedback: A gap of 5 is five SDs in one feature, and half an SD in the other.
    explanation: Even a diagonal covariance rescales each axis, and so turns the weights away from the gap.
    cards: [not_mean_difference, weight_and_noise]

  - id: pooling_steps
    type: ordering
    prompt: Order the steps that estimate LDA's covariance matrix.
    steps:
      - Group the rows by label.
      - Average the rows of each group.
      - Subtract from each row the average of its group.
      - Form each resulting vector's outer product with itself.
      - Average those matrices over all the rows.
    explanation: Centring within each class removes the gap between the classes, and leaves only the noise.
    cards: [pooling, pooling_weights]

  - id: beats_the_truth
    type: choice
    prompt: >-
      On 500 simulated test rows, a fitted LDA is right 452 times. The rule built from the true parameters is
      right 450 times. What follows?
    options:
      - text: Little, since a gap of two rows can easily be chance.
        correct: true
      - text: LDA has a lower expected error than the true rule.
        mistake: beats_bayes_error
        feedback: No rule has a lower expected error than the Bayes rule.
      - text: Test rows must have leaked into LDA's training set.
        mistake: true_rule_always_wins
        feedback: A rule near the best one often wins on a particular sample.
    explanation: The true rule is the best on average over test sets, not on every one of them.
    cards: [bayes_error]

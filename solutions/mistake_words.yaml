# Words that several mistakes share. An entry of ID/mistakes.yaml takes them with `words: NAME`.

# --- Several assignments ---

wraps_sklearn:
  title: scikit-learn does the work
  advice: The task is to write this step yourself. Use the library only to compare with your result.
  example: Calling `BernoulliNB` gives the right numbers, but shows nothing of how they come about.

boolean_product:
  title: Boolean rows are counted only up to 1
  advice: >-
    Arithmetic between two boolean arrays, such as `@` or `+`, gives booleans. Convert to numbers before you count.

fixed_pseudo_count:
  title: The pseudo-count is always 1
  advice: The imagined counts must follow the argument `alpha`, above and below the line.

changes_argument:
  title: An argument is changed in place
  advice: >-
    An array that was passed in holds other values after the call. Look for a step that writes into it, such as
    `+=`, `-=` or an assignment to its entries, and make a new array there.
  example: After `a = np.ones(2); b = a; b += 1`, the array `a` holds twos as well.

sizes_along_features:
  title: The rates are divided by a class size for each column, not for each row
  advice: An array of shape `(K,)` lines up with the columns of a table. Make it a column, with `[:, None]`, to divide each row by its own size.

pooled_without_centring:
  title: The pooled covariance is taken about the overall mean
  advice: Subtract each row's own class mean first. Otherwise the gap between the classes is counted as
    noise.

counts_for_priors:
  title: These are class sizes, not priors
  advice: Divide each class size by the number of rows, so that the priors sum to 1.

shift_by_mean:
  title: A class that is far ahead of the others overflows
  advice: Any score far above the shift has an exponential that is too large for a float. Shift by the row's largest score.

ties_to_last:
  title: A tie goes to the last class
  advice: Take the first of the equal scores, as `np.argmax` does.

best_starts_too_high:
  title: A row whose scores are all very low gets the first class
  advice: >-
    A score can be lower than any number that you pick to start a search from, and its exponential can round to 0.
    Compare the scores themselves, with each other alone.

close_as_tied:
  title: Scores that are merely close count as a tie
  advice: Only an exact tie goes to the first class. Otherwise the higher score wins, however narrowly.

one_alpha_below:
  title: The denominator gains only one pseudo-count
  advice: Every word of the vocabulary gets a pseudo-count, and the total includes them all.

prior_not_logged:
  title: The prior is added without its logarithm
  advice: Every factor of the joint becomes a logarithm, the prior included.

# --- bayes_rule ---

likelihoods_without_prior:
  title: The prior is left out
  advice: Multiply each likelihood by its class's prior before you normalise.
  example: Likelihoods of 0.2 and 0.6 favour the second class, but priors of 0.9 and 0.1 leave it a posterior of 0.25.
  cards: [decision_rule]

constraint_ignored:
  title: Every entry of the table is counted as free
  advice: Each class's table sums to 1, so its last entry follows from the others.
  cards: [free_parameters]

one_class_only:
  title: Only one class is counted
  advice: Every class has a table of its own.
  cards: [free_parameters]

power_reversed:
  title: The base and the exponent are swapped
  advice: Each further feature multiplies the number of possible rows by the number of its values.
  cards: [growth]

binary_assumed:
  title: The features are taken to be binary
  advice: One number for each class and feature is enough only when the feature has two values.
  cards: [free_parameters]

square_covariance:
  title: Every entry of the covariance matrix is counted
  advice: The matrix is symmetric, so count the diagonal and one triangle.
  example: A $2 \times 2$ covariance matrix has four entries but three free ones.
  cards: [covariance_symmetry]

variances_left_out:
  title: The diagonal of the full covariance matrix is left out
  advice: Count the variances as well as the pairs of different features.
  example: Two features have one covariance and two variances.
  cards: [covariance_symmetry]

# --- duplicated_features ---

power_of_log_ratio:
  title: The logarithm is raised to a power
  advice: It is the likelihood ratios that multiply. Their logarithms add.
  cards: [ratios_add]

one_column_too_many:
  title: The result is that for one column too many
  advice: Here $c$ is the total number of columns, the original included.
  cards: [total_columns]

no_prior_term:
  title: The posteriors are those for equal priors
  advice: Add the prior term to the log-odds. It is 0 only when the priors are equal.
  cards: [two_terms]

priors_swapped:
  title: The prior term has the wrong sign
  advice: The argument `prior` belongs to class 1, so it goes in the numerator of the prior term.
  cards: [two_terms]

log_prior_for_prior_term:
  title: The prior term leaves out class 0
  advice: It is the logarithm of the prior *odds*, so divide `prior` by the prior of class 0 first.
  cards: [two_terms]

prior_multiplied:
  title: The prior term is multiplied too
  advice: >-
    A row has one class and so one prior, however many columns it has. Only the log-likelihood ratio is repeated.
  cards: [prior_once]

threshold_ignores_columns:
  title: The threshold does not depend on the number of columns
  advice: >-
    That happens when the prior term is multiplied too, or when the copies are ignored. Repeat only the
    log-likelihood ratio.
  example: $-1 + x$ and $2(-1 + x)$ are both zero at $x = 1$, but $-1 + 2x$ is zero at $x = 1/2$.
  cards: [prior_once]

prior_pushes_wrong_way:
  title: The prior pushes the threshold the wrong way
  advice: Class 1 is the rarer class, so it needs a larger likelihood ratio. Check the sign of the prior term.
  example: With $\ell(x) = x$ and a prior term of $-1$, the one-column threshold is $+1$.
  cards: [two_terms]

# --- gaussian_boundaries ---

one_root:
  title: Only one of two thresholds is returned
  advice: >-
    The wider class wins far out on both sides, so both roots count, however far from the means one of
    them lies.
  cards:
  - threshold_count
  - wider_wins_tails

sd_in_log_density:
  title: A standard deviation stands where a variance belongs
  advice: >-
    The log density divides by the variance, which is the square of the SD. An SD of 1 hides the difference.
  example: With SD 3, a point 3 from the mean has a distance part of $-9/18$, not $-9/6$.
  cards:
  - weight_and_noise

no_prior:
  title: The prior is left out
  advice: >-
    The log prior belongs in every score, and the log of the prior odds in the log-odds. Equal priors
    hide this.
  example: >-
    With priors 0.8 and 0.2, a point that both classes explain equally well has log-odds $-1.386$, not
    0.
  cards:
  - rare_class

prior_upside_down:
  title: The prior term has the wrong sign
  advice: The log-odds is for class 1, so the prior term is $\ln(\pi_1/\pi_0)$.
  example: Making class 1 rarer must lower its log-odds everywhere.
  cards:
  - rare_class

no_log_determinant:
  title: The term for the spread of each class is dropped
  advice: >-
    A wider class has a lower density. Keep $-\tfrac12\ln\det\Sigma_k$, which in one dimension is $-\ln\sigma_k$.
    It cancels only when the classes have the same spread.
  cards:
  - log_determinant

mean_difference:
  title: The weights are the bare difference of the means
  advice: >-
    That is right only when the covariance is the identity. The weights must also allow for the spread
    within the classes.
  example: >-
    Measuring a feature in millimetres and not metres multiplies its values and its mean gap by 1,000.
    Its weight has to shrink, or the log-odds would change.
  cards:
  - not_mean_difference
  - weight_and_noise

prior_only:
  title: The intercept holds the prior term alone
  advice: >-
    Expanding the squares also leaves terms without $x$, and they belong in the intercept. They cancel
    only if the means are symmetric about the origin.
  example: >-
    With equal priors and means 10 and 12 the boundary is at 11, but an intercept of 0 would put it at
    0.
  cards:
  - midpoint

lost_half_in_intercept:
  title: The means' part of the intercept is twice too large
  advice: The distance part of a log density carries a ½. Follow it through to your result.
  example: >-
    With equal priors and means 10 and 12 the boundary is at 11. Without the ½ in the intercept it lands
    at 22.
  cards:
  - midpoint

intercept_sign:
  title: The means enter the intercept with the wrong sign
  advice: Test your rule at the midpoint of the means, where only the prior term should remain.
  example: With equal priors and means 10 and 12 the boundary is at 11. This sign puts it at $-11$.
  cards:
  - midpoint

correlation_ignored:
  title: The covariance between features is ignored
  advice: Use the whole matrix. Its off-diagonal entries let one feature correct another.
  cards:
  - noise_cancelling

no_inverse:
  title: The covariance is used in place of its inverse
  advice: A noisy direction should count for less, not more. The score holds $\Sigma^{-1}$.
  cards:
  - weight_and_noise

radians:
  title: The angle is in radians
  advice: >-
    The task asks for degrees. `np.degrees` converts, and `np.radians` converts back for `np.cos` and
    `np.sin`.

starting_direction:
  title: This is the value at the slider's start
  advice: $\varphi = 0^\circ$ is bad, but not the worst. Try the other directions.
  example: >-
    A loop such as `for phi in np.arange(0, 180, 0.5)` tries them all; keep the largest value that you
    meet.
  cards:
  - when_diagonal_is_free

widest_angle_for_loss:
  title: This is where the angle peaks, not the loss
  advice: Compare the accuracies. Turning a boundary costs only as much as the mass that it sweeps over.
  example: >-
    For two clouds that lie very far apart, boundaries at quite different angles all classify almost perfectly.
  cards:
  - when_diagonal_is_free

# --- gaussian_nb ---

wrong_axis:
  title: The table's axes are swapped
  advice: A row stands for a class and a column for a feature.
  cards:
  - parameter_shape

divisor_n_minus_1:
  title: This follows from variances that divide by one less than the class size
  advice: >-
    Maximum likelihood divides the sum of squares by $n_k$. In NumPy that is `ddof=0`; on a calculator,
    the population variance.
  example: The values 0 and 4 have a sum of squares of 8, so their maximum-likelihood variance is 4, not
    8.
  cards:
  - ml_divisor

sd_for_variance:
  title: Standard deviations stand where variances belong
  advice: The variance is the mean squared deviation. Take no square root.
  example: The values 0 and 4 have variance 4 and standard deviation 2.
  cards:
  - variance_not_sd

pooled_variances:
  title: The classes share their variances
  advice: Each class gets its own variance for each feature, from its own rows alone.
  example: If one class holds 0 and 2 and the other 0 and 6, their variances are 1 and 9, not 5 for both.
  cards:
  - stored_parameters

whole_sample_variances:
  title: The variances are taken over all the rows
  advice: >-
    Use the rows of one class at a time. Over all the rows, the gap between the classes counts as spread.
  cards:
  - stored_parameters

variance_as_sd:
  title: A variance is used as a standard deviation
  advice: >-
    The formula already holds the variance $v$, so do not square it again. SciPy's `norm` wants the SD,
    $\sqrt v$.
  example: With variance 4, a point 2 from the mean has a distance part of $-4/8$, not $-4/32$.
  cards:
  - variance_not_sd

lost_half:
  title: The distance part has lost its ½
  advice: The exponent of a normal density is $-(x-\mu)^2/(2v)$, with a 2 below.
  example: One SD from the mean, the distance part is $-\tfrac12$, not $-1$.
  cards:
  - distance_part

lost_root:
  title: The height part has lost its ½
  advice: The density is divided by $\sqrt{2\pi v}$, and the logarithm of a square root is half the logarithm.
  example: With $v = 1$ the height part is $-0.919$, not $-1.838$.
  cards:
  - height_part

base_ten:
  title: The logarithms are to base 10
  advice: >-
    Use natural logarithms: `ln` on a calculator, `np.log` in NumPy. The distance part is the natural
    log of an exponential, so the bases must match.
  example: $\ln 100 = 4.605$, while $\log_{10} 100 = 2$.
  cards:
  - logs_add

no_two_pi:
  title: The constant $2\pi$ is dropped
  advice: >-
    It would cancel in a posterior, but this task asks for the full value. The height part is $-\tfrac12\ln(2\pi
    v)$.
  example: With $v = 1$ the height part is $-0.919$, not 0.
  cards:
  - height_part

no_normaliser:
  title: The height part is left out
  advice: >-
    Keep $-\tfrac12\ln(2\pi v)$. It depends on the variance, so it differs between classes and does not
    cancel.
  example: >-
    At their common mean, a bell with variance 1 is ten times as high as one with variance 100, though
    both distance parts are 0.
  cards:
  - height_part

summed_densities:
  title: The densities are added
  advice: Independent features multiply their densities. It is the *logarithms* that add.
  example: Densities 0.5 and 0.1 give a likelihood of 0.05, not 0.6.
  cards:
  - logs_add

no_prior_in_scores:
  title: The prior is left out of the scores
  advice: >-
    Add $\ln\pi_k$ to each score, once. Equal priors cancel in the posterior, but they are still part
    of the score.
  cards:
  - logs_add

integer_truncation:
  title: Results are cut down to whole numbers
  advice: >-
    The fractions are lost when `X` holds integers. Results need an array of floats: one that takes its type from
    `X`, as `np.zeros_like(X)` does, cannot hold them.

index_for_label:
  title: A position is returned in place of the label
  advice: Labels need not be 0, 1, 2. Return the labels themselves, as they appear in the data.
  cards:
  - label_not_index

# --- log_space ---

denominator_unchanged:
  title: The pseudo-counts are missing from the denominator
  advice: Divide by the row's total after the pseudo-counts are added. Check that each row sums to 1.
  cards: [rows_sum_to_one]

two_alphas_below:
  title: The denominator gains two pseudo-counts, as for a coin
  advice: This die has one face for each word, and every face gets a pseudo-count.
  cards: [rows_sum_to_one]

repeats_counted_once:
  title: A repeated word is counted once
  advice: Multiply each word's log probability by the number of times that it occurs.
  cards: [repeats]

one_maximum:
  title: A row fails when another row has far higher scores
  advice: A shift that suits a short message cannot rescue a long one. Each row needs its own shift, by its own maximum.
  cards: [row_maximum]

distinct_words_as_length:
  title: The length counts each word once
  advice: The length is the number of tokens, which is the sum of the row of counts.
  cards: [perplexity]

# --- multinomial_mle ---

document_denominator:
  title: Tokens are divided by documents
  advice: The die is rolled once for each token, so its probabilities are shares of the class's tokens.
  cards: [token_share]

two_alpha_denominator:
  title: The denominator is the Bernoulli model's
  advice: Adding $2\alpha$ suits a coin, which has two outcomes. Count the imagined tokens of every word
    on the die.
  example: With five words and no data, each would get $1/2$, and together $5/2$.
  cards: [outcomes]

tokens_not_smoothed:
  title: The counts are not smoothed
  advice: Credit every word with $\alpha$ imagined tokens before you divide.
  cards: [veto]

seen_words_only:
  title: Only the words seen in a class are counted in its vocabulary
  advice: All classes share one vocabulary. A word that a class never used still gets its imagined tokens,
    and they belong in the total.
  cards: [shared_vocabulary]

normalised_over_classes:
  title: The counts are normalised over classes
  advice: $\theta_{kj}$ is the chance of a word given the class, so each class's row must add up to 1, not
    each word's column.
  cards: [token_share]

binarised_query:
  title: A repeated word is counted once
  advice: Each token is a roll of the die, so a word's probability enters once for every time that it occurs.
  cards: [repeats]

prior_from_tokens:
  title: The prior comes from shares of tokens
  advice: A class is drawn once for each document, so the prior is a share of documents.
  cards: [prior_documents]

no_prior_in_odds:
  title: The prior is left out
  advice: Unless the classes are equally common, the odds must reflect their priors.
  cards: [prior_documents]

absence_term:
  title: Absent words are scored
  advice: The factor $1 - \theta$ belongs to the Bernoulli model. Here a word with count 0 enters as $\theta^0
    = 1$.
  cards: [absence]

document_prior_smoothed:
  title: The prior is smoothed too
  advice: The pseudo-count goes to the words only. The prior is the plain share of documents.
  cards: [prior_documents]

more_data_cures:
  title: >-
    Statement b is false: more documents would not help
  advice: Work out the die that each class's estimate tends to. More data only brings the estimates nearer
    to those dice.
  example: Counts (1, 1) and (50, 50) describe the same die, although the documents look nothing alike.
  cards: [length]

models_agree_on_bits:
  title: >-
    Statement e is false: the two models differ even on zeros and ones
  advice: They treat a zero differently, and divide by different totals, at any pseudo-count.
  example: If every document of a class is (1, 1), its die is (½, ½), while both of its Bernoulli rates
    are 1.
  cards: [which_model]

# --- overconfidence ---

wrong_column:
  title: These are the probabilities of class 0
  advice: The columns of `predict_proba` follow the sorted labels. Class 1 is the second.

# --- smoothing ---

curvature_chain_rule:
  title: The term for the rows that are off has the wrong sign
  advice: >-
    Each time you differentiate a function of $1 - \theta$, the inner derivative brings another factor of
    $-1$.
  example: $\ln(1 - t)$ bends downwards, so its second derivative at $t = 0$ is $-1$, not $+1$.
  cards: [stationary_not_enough]

mean_for_mode:
  title: This is the posterior mean, not its mode
  advice: >-
    The mode is where the density peaks. It depends on the exponents, which are each one less than the Beta's
    parameters.
  example: $\mathrm{Beta}(2, 4)$ peaks at $1/4$, but its long right tail puts its mean at $1/3$.
  cards: [map_is_mode]

swapped_prior_parameters:
  title: The prior's two parameters are swapped
  advice: >-
    $a$ goes with $\theta$ and the feature being on; $b$ goes with $1 - \theta$. A symmetric prior hides
    the difference.
  example: A prior with a large $a$ and a small $b$ favours high rates, so it must pull the estimate up.
  cards: [beta_exponents]

one_alpha_for_rows:
  title: The class size grows by $\alpha$ only
  advice: Rows are imagined with the feature on and with it off. Both kinds belong in the denominator.
  cards: [two_outcomes]

one_does_not_veto:
  title: A rate of 1 is overlooked
  advice: >-
    A rate of 1 makes it impossible for the feature to be off, just as a rate of 0 makes it impossible to
    be on.
  cards: [one_vetoes_too]

# --- spam_table ---

swapped_classes:
  title: Ham and spam are swapped
  advice: Class 0 is ham and comes first. Class 1 is spam, and the log-odds are spam's score minus ham's.
  example: >-
    If spam's joint is 0.12 and ham's 0.04, the log-odds of spam are $+1.0986$ and its probability 0.75.
  cards: [log_odds_sign]

prior_smoothed:
  title: The priors are smoothed
  advice: Only the word rates get imagined emails. A prior is the class's plain share of the real ones.
  example: With 8 ham and 2 spam, the prior of spam is $2/10$, not $3/12$.
  cards: [prior_is_share]

no_smoothing:
  title: The rates are not smoothed
  advice: >-
    Count the imagined emails along with the real ones: in each class, $\alpha$ with the word and $\alpha$
    without it.
  example: >-
    A word in 2 of a class's 8 emails has the plain rate $2/8$, but the smoothed rate $3/10$ when $\alpha
    = 1$.
  cards: [why_smooth]

one_alpha_for_emails:
  title: The class size grows by $\alpha$ only
  advice: Emails are imagined with the word, and as many without it. Both kinds belong in the denominator.
  example: For a word in 2 of 8 emails, that gives $3/9$ for present and $7/9$ for absent, which add up to more than 1.
  cards: [imagined_emails]

divided_by_all_emails:
  title: The counts are divided by all emails
  advice: A rate is conditional on the class, so divide by the size of that class alone.
  example: >-
    If 10 of 100 emails are spam and all 10 contain a word, its unsmoothed rate in spam is 1, not 0.1.
  cards: [rate_is_conditional]

prior_left_out:
  title: The prior is left out
  advice: >-
    The words give only the likelihood. Bayes' rule also needs how common each class is, which adds the
    log of its prior.
  example: >-
    If a word is 3 times as likely in spam, but ham is 9 times as common, the odds of spam are $1/3$, not
    3.
  cards: [score_parts]

base_ten_logs:
  title: The logarithms are to base 10
  advice: 'Use natural logarithms: `np.log`, or ln on a calculator. The sigmoid undoes only those.'
  example: Odds of 3 are log-odds of $\ln 3 = 1.0986$, not $0.4771$.
  cards: [sigmoid]

odds_for_log_odds:
  title: These are odds, not log-odds
  advice: Take the natural logarithm of the ratio of the two joints.
  example: Joints of 0.12 and 0.04 give odds of 3 and log-odds of $\ln 3$.
  cards: [sigmoid]

sigmoid_sign:
  title: This is the probability of ham
  advice: The sigmoid has $e^{-z}$ in its denominator, so positive log-odds give a probability above one half.
  example: Log-odds of $\ln 3$ give the probability 0.75, not 0.25.
  cards: [sigmoid]

absent_words_ignored:
  title: Absent words are ignored
  advice: >-
    A word that is missing is still an observation. In each class it supplies the factor one minus its rate.
  cards: [absent_factor, absent_or_unobserved]

weight_ignores_absence:
  title: The weight leaves out the absent term
  advice: >-
    Switching a word on brings in its term for being present, and also removes its term for being absent.
    Multiply out the factor $1 - x_j$.
  cards: [weight_meaning]

bias_is_prior_only:
  title: The bias holds only the prior
  advice: >-
    Multiplying out each factor $1 - x_j$ leaves a term without $x_j$. Those terms belong to $b$ too.
  cards: [bias_meaning, absent_factor]

# --- text_classifier ---

vocabulary_from_test:
  title: The vocabulary includes words from the held-out texts
  advice: >-
    Build the vocabulary from training texts alone. Extra columns change every smoothed estimate, using texts that
    the model should not have seen.
  cards: [vocabulary_source]

indices_for_labels:
  title: Positions are returned in place of labels
  advice: A column number is not a label. Return the labels themselves, as they are in the data.

# yaml-language-server: $schema=../../docs/schemas/deck.json
cards:
  - id: generative_fits
    cloze: A generative classifier fits the prior $p(y)$ and [[$p(x \mid y)$]].

  - id: discriminative_fits
    cloze: A discriminative classifier fits [[$p(y \mid x)$]], or just a boundary.

  - id: rows_needed
    cloze: To come near its own limit with $d$ features, naive Bayes needs rows of order [[$\ln d$]] and logistic regression of order [[$d$]].
    note: Ng and Jordan (2001), under conditions such as rates that stay away from 0 and 1.

  - id: own_limit
    front: Naive Bayes nears its own limit sooner than logistic regression. Must their learning curves cross?
    back: No. A crossing is a tendency, and either model can lead throughout.

  - id: shared_limit
    front: Under what assumption about binary features do naive Bayes and logistic regression tend to the same weights?
    back: That the features really are independent given the class, with all rates strictly between 0 and 1.

  - id: better_limit_not_certain
    front: Is logistic regression fitted by minimising the number of errors?
    back: No. It maximises the conditional likelihood of the labels.

  - id: separable_meaning
    cloze: Training rows are separable if some [[linear boundary]] puts every one strictly on its correct side.

  - id: library_penalty
    cloze: In scikit-learn's logistic regression, a larger $C$ means a [[weaker]] penalty.

  - id: learning_curve
    cloze: A learning curve plots the error on [[held-out]] rows against the number of training rows.

  - id: paired_samples
    front: Why train rival models on the same samples?
    back: A lucky or unlucky sample then affects both, and largely cancels in their difference.

  - id: why_repeats
    front: Why does a learning curve need several samples of each size?
    back: Error varies so much between small samples that a single one mostly shows luck.

  - id: like_for_like
    cloze: The Gaussian naive Bayes model whose boundary is linear, like logistic regression's, has [[pooled]] variances.

  - id: unknown_feature
    front: How does naive Bayes handle a feature whose value is unknown?
    back: It leaves out that feature's factor, which is what summing over its values gives.

  - id: outlier_score
    cloze: A generative model can flag an outlier by its low [[$p(x)$]].

  - id: streaming_counts
    front: Why can naive Bayes take in a new row without seeing the old ones again?
    back: Its parameters depend only on running counts and sums, which are its sufficient statistics.

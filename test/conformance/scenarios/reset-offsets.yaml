title: Offsets are reset only while the group is empty
steps: [send p1 4, wait 1s, reset-offsets app to-earliest, wait 1s, stop c1, wait 3s, reset-offsets app shift-by -2,
        wait 1s, start c1, until rebalanced, set processing=20ms, resend p1, wait 1s]

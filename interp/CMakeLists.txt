tenure_layer(interp runtime)

tenure_layer(platform Threads::Threads)

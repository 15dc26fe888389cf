tenure_layer(gc platform spdlog::spdlog)

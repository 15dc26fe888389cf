tenure_layer(classfile PkgConfig::libzip ${CMAKE_DL_LIBS})

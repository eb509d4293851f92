cmake_minimum_required(VERSION 3.21)
project(segcap_ros)

foreach(package ament_cmake ament_cmake_python rosidl_default_generators geometry_msgs sensor_msgs std_msgs)
  find_package(${package} REQUIRED)
endforeach()

# ROS's wheels name include folders of the machine that built them, which CMake would refuse.
get_directory_property(imported IMPORTED_TARGETS)
list(FILTER imported INCLUDE REGEX "__rosidl_generator_py$")
foreach(target ${imported})
  get_target_property(folders ${target} INTERFACE_INCLUDE_DIRECTORIES)
  if(folders)
    list(FILTER folders EXCLUDE REGEX "^/opt/python/")
    set_property(TARGET ${target} PROPERTY INTERFACE_INCLUDE_DIRECTORIES ${folders})
  endif()
endforeach()

file(GLOB messages RELATIVE ${PROJECT_SOURCE_DIR} CONFIGURE_DEPENDS msg/*.msg srv/*.srv)
rosidl_generate_interfaces(${PROJECT_NAME} ${messages} DEPENDENCIES geometry_msgs sensor_msgs std_msgs)

# rosidl makes the segcap_ros package and its msg/, and our modules go beside them.
install(DIRECTORY segcap segcap_ros DESTINATION ${PYTHON_INSTALL_DIR}
  PATTERN __pycache__ EXCLUDE PATTERN msg EXCLUDE PATTERN srv EXCLUDE PATTERN benchmarks EXCLUDE PATTERN *.so EXCLUDE)
install(DIRECTORY benchmarks msg DESTINATION ${PYTHON_INSTALL_DIR}/segcap)
install(DIRECTORY config launch rviz DESTINATION share/${PROJECT_NAME} PATTERN __pycache__ EXCLUDE)

file(GLOB nodes CONFIGURE_DEPENDS segcap_ros/nodes/[a-z]*.py)
foreach(node ${nodes})
  get_filename_component(name ${node} NAME_WE)
  install(PROGRAMS segcap_ros/run_node.py DESTINATION lib/${PROJECT_NAME} RENAME ${name})
endforeach()
install(PROGRAMS segcap/__main__.py DESTINATION bin RENAME segcap)

if(BUILD_TESTING)
  find_package(ament_cmake_pytest REQUIRED)
  # Not in the checkout, whose segcap_ros/ would hide the installed one. The first run fetches models.
  ament_add_pytest_test(installed test/install WORKING_DIRECTORY ${PROJECT_BINARY_DIR} TIMEOUT 1800)
endif()

ament_export_dependencies(rosidl_default_runtime)
ament_package()
